"""Putting on record what steps, and background jobs between them, did to files."""

import asyncio
import contextlib
import os
from collections.abc import Coroutine, Sequence
from typing import Any

from deskhand.agent.log import Log
from deskhand.guard.checkpoints.names import real
from deskhand.guard.guard import Guard
from deskhand.protocol.changes import BETWEEN_STEPS, FilesChanged, JobsWatched
from deskhand.protocol.events import Event


async def _whole(log: Log, work: Coroutine[Any, Any, None]) -> None:
    """One at a time, and to its end even if the caller is cancelled."""

    async def alone() -> None:
        async with log.recording:
            await work

    working = asyncio.ensure_future(alone())
    try:
        await asyncio.shield(working)
    except asyncio.CancelledError:
        await working
        raise


async def log_with_changes(log: Log, guard: Guard, call: str, events: list[Event]) -> None:
    """Log the end of a call that was started, together with what it did to files."""
    from deskhand.guard.checkpoints.service import StepId

    async def finish() -> None:
        step = StepId(log.conversation, log.state.tally.run, call)
        await _watch(log, guard)  # before the step's last look, so that no moment goes unseen
        if changed := await guard.checkpoints.finish(step):
            await asyncio.to_thread(_doubt, changed, log.state.waits_during(call))
        await log.append(*([changed] if changed else []), *events)
        await guard.checkpoints.forget(step)

    await _whole(log, finish())


def _doubt(changed: FilesChanged, waits: Sequence[tuple[float, float]]) -> None:
    """While a command waited for an answer, the user may well have been at work in its folder."""
    for change in changed.changes if waits else ():
        with contextlib.suppress(OSError):
            status = os.lstat(real(change.path))
            written = max(status.st_mtime, status.st_ctime)
            change.uncertain |= not change.folder and any(start < written < end for start, end in waits)


async def _watch(log: Log, guard: Guard) -> None:
    if log.state.watched is None and (folders := guard.background.folders(log.conversation)):
        from deskhand.guard.checkpoints.service import StepId

        run = log.state.tally.run
        await guard.checkpoints.begin(
            StepId(log.conversation, run, BETWEEN_STEPS), log.workspace.path, folders
        )
        await log.append(JobsWatched(run=run))


async def record_jobs(log: Log, guard: Guard, *, watch_on: bool = True) -> None:
    """Log what has changed since the last step, if a job was running. Only the job may have done it."""

    async def record() -> None:
        if run := log.state.watched:
            from deskhand.guard.checkpoints.service import StepId

            step = StepId(log.conversation, run, BETWEEN_STEPS)
            changed = await guard.checkpoints.finish(step) or FilesChanged(
                run=run, call=step.call, changes=[]
            )
            for change in changed.changes:
                change.uncertain = True
            await log.append(changed)
            await guard.checkpoints.forget(step)
        if watch_on:
            await _watch(log, guard)

    if log.state.watched or guard.background.folders(log.conversation):
        await _whole(log, record())
