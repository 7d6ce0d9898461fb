"""Writing to a terminal that models' and commands' text must not be able to control."""

import os
import re
import signal
import sys

COLOURS = re.compile(r"\x1b\[[0-9;]*m")
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}


def inert(text: str) -> str:
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def command_output(text: str) -> str:
    return COLOURS.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def styled(text: str, style: str | None) -> str:
    if style and sys.stderr.isatty() and not os.environ.get("NO_COLOR"):
        return f"\x1b[{STYLES[style]}m{inert(text)}\x1b[0m"
    return inert(text)


def tell(text: str, style: str | None = None, end: str = "\n") -> None:
    """Progress and problems, on standard error."""
    sys.stderr.write(styled(text, style) + end)
    sys.stderr.flush()


def put(text: str, end: str = "\n") -> None:
    """Results, on standard output. A pipe gets them unchanged."""
    sys.stdout.write((inert(text) if sys.stdout.isatty() else text) + end)
    sys.stdout.flush()


terminations: list[int] = []


def interrupt_on_termination() -> None:
    """Closing the terminal, or `kill`, stops a run as Ctrl+C does."""

    def interrupt(number: int, _: object) -> None:
        terminations.append(number)
        signal.raise_signal(signal.SIGINT)

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)


def has_unread_input() -> bool:
    """Whether something was piped in, told without reading it or waiting for it."""
    if sys.platform == "win32" or sys.stdin is None or sys.stdin.isatty():
        return False
    import fcntl
    import termios

    try:
        return any(fcntl.ioctl(sys.stdin, termios.FIONREAD, bytes(4)))
    except OSError:
        return False


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def columns(text: str) -> int:
    """How wide it is in a terminal, where a Chinese character takes two."""
    from unicodedata import east_asian_width

    return len(text) + sum(east_asian_width(character) in "WF" for character in text)
