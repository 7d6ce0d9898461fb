"""A shell on a pseudo-terminal, on any system."""

import sys
from pathlib import Path
from typing import NamedTuple, Protocol

from deskhand.base.problems import Problem
from deskhand.features.terminal.login import environment, login_shell
from deskhand.protocol.terminal import TerminalSize


class Program(NamedTuple):
    pid: int
    name: str


class Shell(Protocol):
    async def read(self) -> str | None:
        """None once the shell has exited and all that it wrote has been read."""

    async def write(self, text: str) -> None:
        """Waits for as long as nothing reads it."""

    async def discard_input(self) -> None:
        """Drop what has been written but not yet read."""

    def resize(self, size: TerminalSize) -> None: ...

    def programs(self) -> set[Program]:
        """The shell and all that runs in it. Blocks."""

    async def end(self) -> int:
        """End the shell and its jobs, and give its exit code."""


def start_shell(folder: Path, size: TerminalSize) -> Shell:
    """Blocks."""
    if sys.platform == "win32":
        from deskhand.features.terminal.windows import WindowsShell as Kind
    else:
        from deskhand.features.terminal.posix import PosixShell as Kind

    argv = login_shell()
    try:
        return Kind(argv, folder, environment(folder), size)
    except OSError as error:
        raise Problem(
            f"The shell {argv[0]} did not start ({error}); check your login shell and the folder's rights.",
            f"无法启动 shell {argv[0]}（{error}），请检查登录 shell 和文件夹的权限。",
        ) from error
