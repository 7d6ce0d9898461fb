"""The terminals of one backend, by conversation and id."""

import asyncio
import contextlib
from typing import ClassVar

from deskhand.base.problems import Problem
from deskhand.features.terminal.terminal import Terminal
from deskhand.guard.guard import Guard
from deskhand.protocol.terminal import TerminalOpen
from deskhand.runtime.holdings import Tasks

OPEN_AT_MOST = 50


class Terminals:
    # `Feature.purge` is given no backend, so each is found through this.
    _all: ClassVar[set["Terminals"]] = set()

    def __init__(self) -> None:
        self._open: dict[tuple[str, str], Terminal] = {}
        self._closing = Tasks()
        self._loop = asyncio.get_running_loop()
        self._all.add(self)

    def find(self, conversation: str, id: str) -> Terminal | None:
        return self._open.get((conversation, id))

    def get(self, guard: Guard, wanted: TerminalOpen, folder: str) -> Terminal:
        key = wanted.conversation, wanted.id
        if key not in self._open:
            if len(self._open) >= OPEN_AT_MOST:
                raise Problem(
                    f"{OPEN_AT_MOST} terminals are open already; close some.",
                    f"已打开 {OPEN_AT_MOST} 个终端，请先关闭一些。",
                )
            self._open[key] = Terminal(guard, wanted.conversation, folder, wanted.size)
        return self._open[key]

    async def end(self, conversation: str, id: str) -> None:
        if terminal := self._open.pop((conversation, id), None):
            await terminal.close()

    def _forget(self, conversation: str | None) -> None:
        for key in self._open:
            if conversation in (None, key[0]):
                self._closing.spawn(self.end(*key))

    @classmethod
    def forget_everywhere(cls, conversation: str) -> None:
        """From any thread."""
        for terminals in list(cls._all):
            with contextlib.suppress(RuntimeError):  # its backend has just ended
                terminals._loop.call_soon_threadsafe(terminals._forget, conversation)

    async def stop(self, conversation: str) -> None:
        """Stop is for the agent's work, and a terminal is the user's."""

    async def close(self) -> None:
        self._all.discard(self)
        self._forget(None)
        await self._closing.finish()
