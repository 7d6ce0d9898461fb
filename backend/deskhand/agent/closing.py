"""Ending a run so that every call has a result, every change is on record, and there is a receipt."""

from deskhand.agent.conversations import new_id
from deskhand.agent.log import Log
from deskhand.agent.recording import log_with_changes, record_jobs
from deskhand.agent.state import State
from deskhand.agent.tool import Title
from deskhand.guard.guard import Guard
from deskhand.protocol.events import (
    Ending,
    Event,
    MessageQueued,
    RunEnded,
    RunStarted,
    ToolFinished,
    UserMessage,
)
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import Approval
from deskhand.protocol.shape import Words

UNKNOWN = (
    "Deskhand was interrupted while this call ran, so its outcome is unknown. "
    "Check whether it had its effect before you repeat it."
)


def bare_title(call: ToolCall) -> Title:
    return Title("Use", "Used", "使用", call.name)


def _handed_over(queue: dict[int, MessageQueued]) -> list[Event]:
    return [UserMessage(text=one.text, note=one.note, queued=number) for number, one in queue.items()]


def queued_messages(state: State) -> list[Event]:
    return _handed_over(state.queued)


def like_the_last(state: State) -> RunStarted:
    return RunStarted(
        run=new_id(),
        origin="app",
        mode=state.mode,
        model=state.model,
        max_steps=state.max_steps,
        budget=state.budget,
    )


def next_run(state: State) -> list[Event]:
    """For the messages typed as the last run ended, or else the first one queued for later."""
    # They wait for work to be finished, which a stop, a failure or a bare /compact is not.
    finished = state.status in ("running", "done") and state.tally.steps
    messages = queued_messages(state) or (_handed_over(state.later)[:1] if finished else [])
    return [like_the_last(state), *messages] if messages else []


async def abandon(log: Log, guard: Guard, call: ToolCall) -> None:
    """Give a result to a call that nobody will finish."""
    state = log.state
    if start := state.started.get(call.id):
        unknown = ToolFinished(
            call=call.id, outcome="unknown", title=start.title, text=UNKNOWN, previews=start.previews
        )
        return await log_with_changes(log, guard, call.id, [unknown])
    title = bare_title(call).words()
    if state.request and isinstance(approval := state.request.request, Approval):
        title = next((item.title for item in approval.items if item.call == call.id), title)
    text = "Not run: the run was stopped first."
    return await log.append(
        ToolFinished(call=call.id, outcome="stopped", title=title, text=text), harmless=True
    )


async def closing(log: Log, guard: Guard, status: Ending, problem: Words | None = None) -> list[Event]:
    """Settles the open calls, and gives the events that end the run."""
    state = log.state
    for call in list(state.open_calls.values()):
        await abandon(log, guard, call)
    await record_jobs(log, guard)
    receipt = state.tally.receipt(log.workspace)
    if status != "done":
        return [*queued_messages(state), receipt, RunEnded(status=status, problem=problem)]
    following = next_run(state)
    return [receipt, RunEnded(status=status, followed=bool(following)), *following]
