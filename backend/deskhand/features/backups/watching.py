"""A serving backend checks its data after an unclean exit, and otherwise weekly, once it is under way."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from deskhand.base.problems import Problem
from deskhand.protocol.backups import DataState
from deskhand.runtime.backups.standing import Standing
from deskhand.runtime.feature import Viewer
from deskhand.runtime.runs import Runs

DELAY_SECONDS = 4
WEEK_SECONDS = 7 * 86_400


async def _examine(runs: Runs) -> None:
    from deskhand.features.backups.checkup import examine

    stop = threading.Event()
    work = asyncio.ensure_future(asyncio.to_thread(examine, runs.installation.home, stop))
    try:
        await asyncio.shield(work)
    finally:
        # A restore may be about to move the files.
        stop.set()
        await asyncio.gather(work, return_exceptions=True)


async def watch(runs: Runs) -> None:
    """The time of the last good check is on the disk only between a clean exit and the next start."""
    mark, checked = runs.installation.home.locks / "checked", 0.0
    with suppress(OSError, ValueError):
        checked = float(mark.read_text())
        mark.unlink()
    try:
        while True:
            await asyncio.sleep(max(DELAY_SECONDS, checked + WEEK_SECONDS - time.time()))
            await _examine(runs)
            checked = time.time()
    except Problem as problem:
        standing = runs.services.get(Standing)
        standing.damage, checked = problem, 0
        standing.damaged.set()
    finally:
        with suppress(OSError):
            mark.write_text(str(checked))


def state(runs: Runs) -> DataState:
    standing, last = runs.services.get(Standing), runs.installation.home.last_restore
    return DataState(
        generation=last.read_text() if last.exists() else "",
        restoring=standing.restore is not None,
        failure=standing.failure.words if standing.failure else None,
        damage=standing.damage.words if standing.damage else None,
    )


async def states(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    yield state(viewer.runs).model_dump()
    await viewer.runs.services.get(Standing).damaged.wait()
    yield state(viewer.runs).model_dump()
    await asyncio.Future()
