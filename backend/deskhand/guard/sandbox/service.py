"""The sandbox of one user's commands."""

from deskhand.base.account import Account
from deskhand.protocol.safety import SandboxStatus


class Sandbox:
    def __init__(self, account: Account) -> None:
        self._account = account

    async def status(self, *, again: bool = False) -> SandboxStatus:
        return SandboxStatus(name="none", works=False, problem=None, toolchains=[])

    async def close(self) -> None:
        pass
