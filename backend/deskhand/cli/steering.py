"""Typing to a run while it works. The first key holds the run's output back, and opens a line."""

import contextlib
import select
import sys
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit import PromptSession

from deskhand.base.problems import Problem
from deskhand.cli.courier import Courier
from deskhand.cli.language import t
from deskhand.cli.terminal import tell

LOOK_SECONDS = 0.03
PASTE_ON, PASTE_OFF = "\x1b[?2004h", "\x1b[?2004l"
Hold = Callable[[], AbstractContextManager[None]]


@contextmanager
def _key_by_key() -> Iterator[None]:
    """Keys can be noticed at once, are not echoed into the output, and a paste stays in one piece."""
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    usual = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    print(PASTE_ON, end="", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        with contextlib.suppress(termios.error, OSError):  # the terminal may have been closed
            termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
            print(PASTE_OFF, end="", file=sys.stderr, flush=True)


def _key_waits(done: threading.Event) -> bool:
    if sys.platform == "win32":
        import msvcrt

        return not done.wait(LOOK_SECONDS) and msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], LOOK_SECONDS)[0])


class Steering:
    """A line that starts with one of the chat's own `commands` is `deferred` until the run is over."""

    def __init__(self, courier: Courier, session: PromptSession[str], commands: Container[str]) -> None:
        self.deferred: list[str] = []
        self.has_sent = False
        self._courier = courier
        self._session = session
        self._commands = commands

    @contextmanager
    def listening(self, conversation: str, hold: Hold) -> Iterator[None]:
        """A line that was begun is waited for."""
        done = threading.Event()
        thread = threading.Thread(target=self._listen, args=(conversation, hold, done), daemon=True)
        self.has_sent = False
        thread.start()
        try:
            yield
        except BaseException:
            app = self._session.app
            if app.is_running and app.loop:
                app.loop.call_soon_threadsafe(lambda: app.exit(result=""))
            raise
        finally:
            done.set()
            self._courier.join(thread)

    def _listen(self, conversation: str, hold: Hold, done: threading.Event) -> None:
        with contextlib.suppress(EOFError, OSError):
            while not done.is_set():
                with _key_by_key():
                    while not _key_waits(done):
                        if done.is_set():
                            return
                    with hold():
                        self._take(conversation, self._read())

    def _read(self) -> str:
        hint = t(
            "Enter steers · /later TEXT queues · Ctrl+C cancels",
            "Enter 插话 · /later 内容 排队 · Ctrl+C 取消",
        )
        try:
            return self._session.prompt("» ", rprompt=hint, handle_sigint=False).strip()
        except KeyboardInterrupt:
            return ""

    def _take(self, conversation: str, line: str) -> None:
        name, _, rest = line.partition(" ")
        try:
            if name != "/later" and name in self._commands:
                self.deferred.append(line)
                tell(t(f"{name} will follow this run.", f"{name} 将在本次运行结束后执行。"), "dim")
            elif line:
                self._courier.send(conversation, rest if name == "/later" else line, name == "/later")
                self.has_sent = True
        except Problem as problem:
            tell(t(problem.en, problem.zh), "red")
