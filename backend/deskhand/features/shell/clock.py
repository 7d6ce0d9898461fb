"""A command's time limit, which stands still while the user is being asked about a host."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import replace

from deskhand.guard.reach import Destination, Reach


class Clock:
    def __init__(self) -> None:
        self._going = asyncio.Event()
        self._paused = asyncio.Event()
        self._going.set()

    def pausing(self, reach: Reach) -> Reach:
        """A command's requests come one at a time."""

        async def ask(destinations: Sequence[Destination]) -> bool:
            self._going.clear()
            self._paused.set()
            try:
                return await reach.ask(destinations)
            finally:
                self._paused.clear()
                self._going.set()

        return replace(reach, ask=ask)

    async def elapse(self, seconds: float) -> None:
        now = asyncio.get_running_loop().time
        with contextlib.suppress(TimeoutError):
            while True:
                await self._going.wait()
                started = now()
                async with asyncio.timeout(seconds):
                    await self._paused.wait()
                seconds -= now() - started
