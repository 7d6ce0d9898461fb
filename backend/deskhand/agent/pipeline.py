"""The order in which a reply's calls run: reads and fetches side by side, changes one at a time."""

import asyncio

from deskhand.agent.call import Call
from deskhand.agent.closing import abandon
from deskhand.agent.conversations import new_id
from deskhand.agent.run import Run
from deskhand.protocol.events import Event, RequestOpened
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import Approval, Question

OVERLAPPING_AT_MOST = 6


async def run_calls(run: Run) -> None:
    """Take the next open calls as far as they go: a stretch of reads or fetches, one change, or a request."""
    state = run.log.state
    calls = list(state.open_calls.values())
    if calls[0].id in state.started:
        await abandon(run.log, run.guard, calls[0])
        return
    # Prepared only now, since earlier calls may have changed what their paths lead to.
    first = await Call(run, calls[0]).prepare()
    if first.changes_things and not first.approval:
        await (_overlap(run, first, calls[1:]) if first.can_join([]) else first.change())
        if not (first.approval or first.refusal):
            return
    if first.approval:
        asking = [first, *[await Call(run, other).prepare() for other in calls[1:]]]
        approval = Approval(items=[call.approval for call in asking if call.approval])
        audit = [row for call in asking if call.approval for row in call.audit]
        await run.log.append(RequestOpened(id=new_id(), request=approval), audit=audit)
        return
    reading = [first]
    for other in calls[1:]:
        call = await Call(run, other).prepare()
        if call.approval or call.changes_things or (call.refusal and call.refusal[0] == "error"):
            break  # what the reads learn about files counts for it, so it is prepared again after them
        reading.append(call)
    await _read(run, reading)


async def _overlap(run: Run, first: Call, others: list[ToolCall]) -> None:
    together = [first]
    for other in others[: OVERLAPPING_AT_MOST - 1]:
        if not (call := await Call(run, other).prepare()).can_join(together):
            break
        together.append(call)
    # Every one has logged its end before a stop or a failure goes further.
    for failure in await asyncio.gather(*(call.change() for call in together), return_exceptions=True):
        if failure:
            raise failure


async def _read(run: Run, calls: list[Call]) -> None:
    work = [call.execute() for call in calls]
    endings = await asyncio.gather(*work) if len(work) > 1 else [await work[0]]
    events: list[Event] = []
    audit = []
    for call, ending in zip(calls, endings, strict=True):
        if isinstance(ending, Question):
            events.append(RequestOpened(id=new_id(), request=ending))
            break
        events += ending
        audit += call.audit
    await run.log.append(*events, audit=audit, harmless=True)
