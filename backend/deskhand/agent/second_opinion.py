"""A model's look at a command that a trusted project would run outside the sandbox unasked."""

import asyncio
import logging

from deskhand.agent.deciding import decide
from deskhand.agent.run import Run
from deskhand.base.problems import Problem
from deskhand.guard.policy import Decision
from deskhand.models import tokens

QUESTION = (
    "An agent is about to run this command with all of the user's rights. Could it destroy data outside the "
    "workspace, change the system, or send files or secrets elsewhere, in a way that the user did not ask "
    "for? Building, testing, installing the project's dependencies and reading are fine. "
    "Give the reason in the language of the user's request."
)
SURE = 0.5
PATIENCE_SECONDS = 30


async def doubt(run: Run, command: str) -> Decision | None:
    """It can only make the decision stricter: with no objection, or no answer, the grant stands."""
    state = run.log.state
    if command not in run.opinions:
        asked = tokens.clip("\n".join(list(state.context.said.values())[-3:]), 600)
        material = (
            f"Workspace: {run.log.workspace.path}\n\nThe user's request:\n{asked}\n\nCommand:\n{command}"
        )
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                opinion = await decide(run.aside, bool, QUESTION, material, patient=False)
        except (Problem, TimeoutError) as error:
            logging.getLogger(__name__).warning("No second opinion: %r", error)
            return None
        objects = opinion and opinion.answer and opinion.confidence >= SURE
        run.opinions[command] = " ".join(opinion.reason.split())[:300] if opinion and objects else None
    if (reason := run.opinions[command]) is None:
        return None
    return Decision(
        "deny" if state.mode == "auto" else "ask",
        "built-in",
        f"A second model thinks that this command may do harm: {reason}",
        f"另一个模型认为此命令可能造成损害：{reason}",
    )
