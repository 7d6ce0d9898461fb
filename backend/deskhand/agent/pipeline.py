"""The order in which a reply's calls run: reads side by side, changes one at a time."""

import asyncio

from deskhand.agent.call import Call, bare_title
from deskhand.agent.conversations import new_id
from deskhand.agent.run import Run
from deskhand.agent.state import State
from deskhand.protocol.events import Event, RequestOpened, ToolFinished
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import Approval, Question

UNKNOWN = (
    "Deskhand was interrupted while this call ran, so its outcome is unknown. "
    "Check whether it had its effect before you repeat it."
)


def abandoned(state: State, call: ToolCall) -> ToolFinished:
    """The result of a call that nobody will finish."""
    if start := state.started.get(call.id):
        return ToolFinished(
            call=call.id, outcome="unknown", title=start.title, text=UNKNOWN, previews=start.previews
        )
    title = bare_title(call).words()
    if state.request and isinstance(approval := state.request.request, Approval):
        title = next((item.title for item in approval.items if item.call == call.id), title)
    return ToolFinished(
        call=call.id, outcome="stopped", title=title, text="Not run: the run was stopped first."
    )


async def run_calls(run: Run) -> None:
    """Work through the open calls until all have a result, or one must wait for the user."""
    state = run.log.state
    calls = list(state.open_calls.values())
    reading: list[Call] = []
    for index, open_call in enumerate(calls):
        if open_call.id in state.started:
            await run.log.append(abandoned(state, open_call))
            continue
        # Prepared only now, since the calls before it may have changed what its paths lead to.
        call = await Call(run, open_call).prepare()
        if not call.approval and not call.changes_things:
            reading.append(call)
            continue
        if reading:
            # What they learn about files counts for this call, so it is prepared again after them.
            break
        if call.approval:
            later = [(await Call(run, other).prepare()).approval for other in calls[index + 1 :]]
            approval = Approval(items=[call.approval, *filter(None, later)])
            await run.log.append(RequestOpened(id=new_id(), request=approval))
            return
        await call.change()
    await _read(run, reading)


async def _read(run: Run, calls: list[Call]) -> None:
    if not calls:
        return
    work = [call.execute() for call in calls]
    endings = await asyncio.gather(*work) if len(work) > 1 else [await work[0]]
    events: list[Event] = []
    for ending in endings:
        if isinstance(ending, Question):
            events.append(RequestOpened(id=new_id(), request=ending))
            break
        events += ending
    await run.log.append(*events, harmless=True)
