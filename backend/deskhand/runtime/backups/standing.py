"""What a serving backend knows about its data: damage, and a restore for which it has to start again."""

import asyncio
from typing import TYPE_CHECKING

from deskhand.base.problems import Problem

if TYPE_CHECKING:
    from deskhand.runtime.backups.restoring import Restore


class Standing:
    def __init__(self) -> None:
        self.restore: Restore | None = None
        self.restart = asyncio.Event()
        self.failure: Problem | None = None
        self.damage: Problem | None = None
        self.damaged = asyncio.Event()

    async def stop(self, conversation: str) -> None: ...

    async def close(self) -> None: ...
