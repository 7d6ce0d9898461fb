"""One terminal: its shell, which can be started again, its output, and the screens that show it."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from deskhand.features.terminal.activity import Activity
from deskhand.features.terminal.keyboard import Keyboard
from deskhand.features.terminal.scrollback import Scrollback
from deskhand.features.terminal.shell import Shell, start_shell
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import still_there
from deskhand.protocol.terminal import TerminalSize

# How far output runs ahead of the screen, and so how much is still drawn after Ctrl+C.
WINDOW = 64 * 1024
PATIENCE_SECONDS = 2
CHARACTERS_A_SECOND = 20_000_000
# Leaves the full screen and the mouse, in case a program died with them.
RESET = "\x1b[?1047;1000;1002;1003;1004;1006;2004l\x1b[!p\r\n"


@dataclass(eq=False)
class Screen:
    size: TerminalSize
    drawn: int


@dataclass
class _Life:
    shell: Shell
    activity: Activity
    keyboard: Keyboard


class Terminal:
    """The last of `screens` is the one in use. It sets the size, and answers programs' queries."""

    def __init__(self, guard: Guard, conversation: str, folder: str, size: TerminalSize) -> None:
        self.size = size
        self.output = Scrollback()
        self.screens: list[Screen] = []
        self.exit_code: int | None = None
        self.is_closed = False
        self._guard = guard
        self._conversation = conversation
        self._folder = folder
        self._life: _Life | None = None
        self._living: asyncio.Task[None] | None = None
        self._reading: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()

    def notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def start(self) -> None:
        """Does nothing while a shell is running."""
        async with self._turn:
            if self.is_closed or (self._living and not self._living.done()):
                return
            folder = still_there(self._folder)
            await self._guard.audit.record(
                kind="terminal", target=self._folder, decision="allowed", conversation=self._conversation
            )
            shell = await asyncio.to_thread(start_shell, folder, self.size)
            shell.resize(self.size)
            activity = Activity(self._guard, folder, shell)
            self._life, self.exit_code = _Life(shell, activity, Keyboard(shell, activity)), None
            self._reading = asyncio.create_task(self._read(shell))
            self._living = asyncio.create_task(self._live(self._life, self._reading))
            self.notify()

    def press(self, text: str) -> None:
        if self._life:
            self._life.keyboard.press(text)

    def resize(self, size: TerminalSize) -> None:
        self.size = size
        if self._life:
            self._life.shell.resize(size)

    async def running(self) -> list[str]:
        return await self._life.activity.running() if self._life else []

    def _has_room(self) -> bool:
        return not self.screens or any(self.output.end - each.drawn < WINDOW for each in self.screens)

    async def _read(self, shell: Shell) -> None:
        """A screen slows the program down to its pace, but one that has frozen does not stop it."""
        was_keeping_up = True
        while (text := await shell.read()) is not None:
            was_keeping_up |= self._has_room()
            self.output.add(text)
            self.notify()
            await asyncio.sleep(len(text) / CHARACTERS_A_SECOND)
            if was_keeping_up:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        await self.until(self._has_room)
                was_keeping_up = self._has_room()

    async def _live(self, life: _Life, reading: "asyncio.Task[None]") -> None:
        await asyncio.wait([reading])
        self._life = None
        await life.keyboard.close()
        code = await life.shell.end()
        await life.activity.close()
        self.output.add(RESET)
        self.exit_code = code
        self.notify()

    async def close(self) -> None:
        self.is_closed = True
        self.notify()
        async with self._turn:
            if self._reading and self._living:
                self._reading.cancel()
                await asyncio.shield(self._living)
