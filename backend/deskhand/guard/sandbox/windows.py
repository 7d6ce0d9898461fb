"""The sandbox of Windows. It has no network: an AppContainer needs an administrator to reach the proxy."""

import asyncio
import platform
import sys
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.kind import Kind, Launch, Running
from deskhand.protocol.safety import SandboxSettings

DENIED = ("Access is denied", "拒绝访问", "WinError 5]", "UnauthorizedAccess")


class WindowsSandbox(Kind):
    name = "appcontainer"
    enforces_limits = True

    def advice(self, output: str) -> Problem | None:
        if any(sign in output for sign in DENIED):
            return Problem(
                "Windows keeps the shell or Python from working in an AppContainer; install them for all "
                "users, or choose container mode.",
                "Windows 不允许 shell 或 Python 在 AppContainer 中正常运行，"
                "请为所有用户安装它们，或改用容器模式。",
            )
        return None

    if sys.platform == "win32":

        def __init__(self, settings: SandboxSettings, folder: Path) -> None:
            from deskhand.guard.sandbox.windows_lender import Lender

            super().__init__(settings, folder)
            self._lender = Lender(folder)

        def fingerprint(self) -> str:
            from deskhand.guard.sandbox.windows_loan import settle

            settle(self.folder)
            return platform.version()

        async def start(self, launch: Launch) -> Running:
            from deskhand.guard.sandbox.windows_plan import plan
            from deskhand.guard.sandbox.windows_process import Confined

            layout = launch.layout
            environment = launch.environment
            changes = await asyncio.to_thread(plan, layout, Path.home())
            sid, give_back = await self._lender.borrow(tuple(changes))
            try:
                return Confined(
                    launch.argv,
                    layout.workspace,
                    environment,
                    sid,
                    self.settings,
                    launch.on_output,
                    give_back,
                )
            except BaseException:
                give_back()
                raise

        async def close(self) -> None:
            await self._lender.close()

    else:

        def fingerprint(self) -> str:
            raise _elsewhere()

        async def start(self, launch: Launch) -> Running:
            raise _elsewhere()


def _elsewhere() -> Problem:
    return Problem(
        f"AppContainers exist only on Windows, not on {platform.system()}; choose container mode.",
        f"AppContainer 仅存在于 Windows，{platform.system()} 上不可用，请改用容器模式。",
    )
