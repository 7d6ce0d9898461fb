"""One user's safeguards. The sandbox and the checkpoints are loaded when they are first needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from deskhand.base.account import Account
from deskhand.guard.audit import Audit
from deskhand.guard.background import Background
from deskhand.guard.grants import Grants

if TYPE_CHECKING:
    from deskhand.guard.checkpoints.service import Checkpoints
    from deskhand.guard.sandbox.service import Sandbox


class Guard:
    def __init__(self, account: Account, on_idle: Callable[[str], None]) -> None:
        self.background = Background(on_idle)
        self.account = account
        self.audit = Audit(account)
        self.grants = Grants(account, self.audit)

    @cached_property
    def sandbox(self) -> "Sandbox":
        from deskhand.guard.sandbox.service import Sandbox

        return Sandbox(self.account)

    @cached_property
    def checkpoints(self) -> "Checkpoints":
        from deskhand.guard.checkpoints.service import Checkpoints

        return Checkpoints(self.account)

    async def close(self) -> None:
        for name in ("sandbox", "checkpoints"):
            if loaded := self.__dict__.get(name):
                await loaded.close()
