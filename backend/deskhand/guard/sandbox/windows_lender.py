"""Commands with the same layout share one loan, since making one visits every file that it covers."""
# ruff: noqa: E402 (the assertion keeps mypy out of this file on other systems)

import sys

assert sys.platform == "win32"

import asyncio
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from deskhand.guard.sandbox.windows_loan import Loan
from deskhand.guard.sandbox.windows_plan import Change

IDLE_SECONDS = 60

Plan = tuple[Change, ...]


class Lender:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loans: dict[Plan, Loan] = {}
        self._users: Counter[Plan] = Counter()
        self._turn = asyncio.Lock()
        self._expiry: asyncio.Task[None] | None = None

    async def borrow(self, plan: Plan) -> tuple[str, Callable[[], None]]:
        """The SID of an AppContainer with these permissions, and what to call when done with it."""

        def give_back() -> None:
            self._users[plan] -= 1
            if self._expiry:
                self._expiry.cancel()
            self._expiry = asyncio.create_task(self._expire())

        self._users[plan] += 1
        try:
            return await asyncio.shield(self._lend(plan)), give_back
        except BaseException:
            give_back()
            raise

    async def _lend(self, plan: Plan) -> str:
        if plan not in self._loans:
            await self._end_idle()
        async with self._turn:
            if plan not in self._loans:
                self._loans[plan] = await asyncio.to_thread(Loan, plan, self._folder)
            return self._loans[plan].sid

    async def _end_idle(self) -> None:
        async with self._turn:
            for plan in list(self._loans):
                if not self._users[plan]:
                    await asyncio.to_thread(self._loans.pop(plan).end)

    async def _expire(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        await asyncio.shield(self._end_idle())

    async def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        await self._end_idle()
