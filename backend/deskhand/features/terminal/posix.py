"""A shell on a Linux or macOS pseudo-terminal. Its jobs are the other processes of its session."""

import asyncio
import codecs
import contextlib
import os
import signal
import termios
import threading
from collections.abc import Callable
from pathlib import Path

import psutil
from ptyprocess import PtyProcess  # type: ignore[import-untyped]

from deskhand.base.processes import end_with_us
from deskhand.features.terminal.shell import Program
from deskhand.protocol.terminal import TerminalSize

READ_BYTES = 32 * 1024
HANG_UP_SECONDS = 1
# Backspace then erases a whole character. Python names it only from 3.13.
IUTF8 = 0x4000


def _prepare_child() -> None:
    """A signal that Python, or whatever started it, ignores would stay ignored in every program."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    modes = termios.tcgetattr(0)
    modes[0] |= IUTF8
    termios.tcsetattr(0, termios.TCSANOW, modes)


class PosixShell:
    def __init__(
        self, argv: list[str], folder: Path, environment: dict[str, str], size: TerminalSize
    ) -> None:
        self._process = PtyProcess.spawn(
            argv, folder, environment, preexec_fn=_prepare_child, dimensions=(size.rows, size.columns)
        )
        self._fd: int = self._process.fd
        os.set_inheritable(self._fd, False)
        os.set_blocking(self._fd, False)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._groups: dict[int, Callable[[], None]] = {}
        self._looking = threading.Lock()

    async def _ready(self, *, to_write: bool) -> None:
        """Gives up after a second, since a job may hold the terminal open when the shell has gone."""
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        (loop.add_writer if to_write else loop.add_reader)(self._fd, ready.set)
        timer = loop.call_later(1, ready.set)
        try:
            await ready.wait()
        finally:
            timer.cancel()
            (loop.remove_writer if to_write else loop.remove_reader)(self._fd)

    async def read(self) -> str | None:
        while True:
            data, is_open = b"", self._process.isalive()
            try:
                while len(data) < READ_BYTES and (more := os.read(self._fd, READ_BYTES)):
                    data += more
                is_open = False
            except OSError as error:
                is_open &= isinstance(error, BlockingIOError)
            if data:
                return self._decoder.decode(data)
            if not is_open:
                return None
            await self._ready(to_write=False)

    async def write(self, text: str) -> None:
        data = memoryview(text.encode())
        while data:
            try:
                data = data[os.write(self._fd, data) :]
            except BlockingIOError:
                await self._ready(to_write=True)
            except OSError:  # the shell has gone, which `read` reports
                return

    async def discard_input(self) -> None:
        def discard() -> None:
            # Linux queues input twice: on its way to the terminal, and in it.
            with contextlib.suppress(termios.error):
                termios.tcflush(self._fd, termios.TCOFLUSH)
                termios.tcsetattr(self._fd, termios.TCSAFLUSH, termios.tcgetattr(self._fd))

        await asyncio.to_thread(discard)

    def resize(self, size: TerminalSize) -> None:
        with contextlib.suppress(OSError):
            self._process.setwinsize(size.rows, size.columns)

    def programs(self) -> set[Program]:
        """Also ties each job to Deskhand's life. The shell needs no tie: the system hangs up on it."""
        shell, found, groups = self._process.pid, set(), set()
        with self._looking:
            for pid in psutil.pids():
                with contextlib.suppress(OSError, psutil.Error):
                    if os.getsid(pid) == shell and (each := psutil.Process(pid)).status() != "zombie":
                        found.add(Program(pid, each.name()))
                        groups.add(os.getpgid(pid))
            for group in groups - self._groups.keys() - {shell}:
                self._groups[group] = end_with_us(group)
            for group in self._groups.keys() - groups:
                if not _exists(group):
                    self._groups.pop(group)()
        return found

    async def _signal(self, *numbers: int) -> bool:
        """Whether anything was left to signal."""
        programs = await asyncio.to_thread(self.programs)
        for program in programs:
            with contextlib.suppress(OSError):
                for number in numbers:
                    os.kill(program.pid, number)
        return bool(programs)

    async def end(self) -> int:
        # A hang-up first, so that the shell saves its history and an editor its work.
        await self._signal(signal.SIGHUP, signal.SIGCONT)
        for _ in range(HANG_UP_SECONDS * 50):
            if not await self._signal():
                break
            await asyncio.sleep(0.02)
        await self._signal(signal.SIGKILL)
        while self._groups:
            self._groups.popitem()[1]()
        self._process.fileobj.close()
        self._process.closed = True
        await asyncio.to_thread(self._process.wait)
        killed: int | None = self._process.signalstatus
        return 128 + killed if killed else int(self._process.exitstatus)


def _exists(group: int) -> bool:
    try:
        os.killpg(group, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
