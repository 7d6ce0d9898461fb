"""Whether the goal is met, going by the receipt rather than by the agent's word."""

from typing import NoReturn

from deskhand.agent.deciding import decide
from deskhand.agent.run import Run
from deskhand.agent.summary import transcript
from deskhand.base.problems import Problem
from deskhand.features.goal.event import Goal
from deskhand.models import tokens
from deskhand.protocol.context import Nudge
from deskhand.protocol.events import Event
from deskhand.protocol.shape import Words

QUESTION = (
    "Is the user's goal fully met? The receipt and the outputs are the record of what happened; the agent's "
    "own words are only claims. If it is not met, say in the reason what is missing, in the goal's language."
)
SURE = 0.5
LATEST_TURNS = 24
EVIDENCE_TOKENS = 6000


def _evidence(run: Run, goal: Goal) -> str:
    state = run.log.state
    receipt = state.tally.receipt(run.log.workspace)
    lines = [
        *(f"{file.kind}: {file.shown}" for file in receipt.files),
        *(
            f"exit code {command.exit_code}: {tokens.clip(command.text, 60)}"
            for command in receipt.commands[-40:]
        ),
        *(f"sent: {sent.en}" for sent in receipt.sent),
    ]
    record = "\n".join(lines) or "No file was changed, and no command was run."
    steps = "\n".join(transcript(state.context.entries[-LATEST_TURNS:]))
    return (
        f"<goal>\n{goal.text}\n</goal>\n<receipt>\n{tokens.clip(record, EVIDENCE_TOKENS / 3)}\n</receipt>\n"
        f"<latest_steps>\n{tokens.clip(steps, EVIDENCE_TOKENS)}\n</latest_steps>"
    )


async def judge(run: Run, goal: Goal) -> list[Event]:
    verdict = await decide(run.aside, bool, QUESTION, _evidence(run, goal))
    if run.log.state.context.standing[goal.type] is not goal:
        return []  # the user dropped or replaced it meanwhile
    judged = Goal(text=goal.text, round=goal.round + 1, rounds=goal.rounds)
    if verdict is None:
        en = "The judge's verdict could not be read, so the goal is unchecked; choose another fast model."
        await _give_up(run, judged, Problem(en, "无法读懂评判结果，目标未经核实；请换一个快速模型。"))
    judged.reason, judged.confidence = verdict.reason[:1000], verdict.confidence
    if verdict.answer and verdict.confidence >= SURE:
        judged.status = "met"
        return [judged]
    if judged.round >= judged.rounds:
        en = f"The goal is still not met after {judged.round} rounds; say what to change, or set it again."
        await _give_up(
            run, judged, Problem(en, f"{judged.round} 轮后目标仍未达成；请说明如何调整，或重新设定目标。")
        )
    text = f"A judge finds no proof yet that the goal is met: {judged.reason}\nGo on.\n{judged.reminder()}"
    return [judged, Nudge(text=text, why=Words(en="The goal is not met yet", zh="目标尚未达成"))]


async def _give_up(run: Run, goal: Goal, problem: Problem) -> NoReturn:
    """The run fails, so that no script takes an unmet goal for success."""
    goal.status = "unmet"
    await run.log.append(goal)
    raise problem
