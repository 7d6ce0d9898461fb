"""A shell on a Windows pseudo-console. A job object ends it and its jobs, also if Deskhand dies."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from winpty import PtyProcess, WinptyError  # type: ignore[import-not-found]

from deskhand.base.processes import end_with_us
from deskhand.features.terminal.shell import Program
from deskhand.protocol.terminal import TerminalSize

GONE = (EOFError, OSError, WinptyError)


class WindowsShell:
    def __init__(
        self, argv: list[str], folder: Path, environment: dict[str, str], size: TerminalSize
    ) -> None:
        try:
            self._process = PtyProcess.spawn(argv, str(folder), environment, (size.rows, size.columns))
        except WinptyError as error:
            raise OSError(str(error)) from error
        self._end_job = end_with_us(self._process.pid)
        # Reading and writing both block, and must not use up the threads that everything else shares.
        self._threads = ThreadPoolExecutor(2)

    async def read(self) -> str | None:
        with contextlib.suppress(*GONE):
            return str(await asyncio.wrap_future(self._threads.submit(self._process.read, 32 * 1024)))
        return None

    async def write(self, text: str) -> None:
        with contextlib.suppress(*GONE):
            await asyncio.wrap_future(self._threads.submit(self._process.write, text))

    async def discard_input(self) -> None:
        """A console acts on Ctrl+C whatever is queued before it."""

    def resize(self, size: TerminalSize) -> None:
        with contextlib.suppress(*GONE):
            self._process.setwinsize(size.rows, size.columns)

    def programs(self) -> set[Program]:
        found = set()
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    found.add(Program(child.pid, child.name()))
        return found

    async def end(self) -> int:
        code: int | None = self._process.exitstatus
        self._end_job()
        with contextlib.suppress(*GONE):
            await asyncio.to_thread(self._process.close, True)
        self._threads.shutdown(wait=False)
        return 1 if code is None else code
