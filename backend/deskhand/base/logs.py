"""The diagnostic log. Tracebacks go here, never to the user, and secrets never do."""

import contextlib
import logging
import os
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from deskhand.base import backend_file
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.redaction import conceal, redact, secrets_in

ROTATE_BYTES = 2_000_000
RECORD_CHARACTERS = 20_000


@dataclass(frozen=True)
class Subject:
    """The conversation that a task works for, and the keys that it works with."""

    conversation: str
    secrets: Callable[[], Iterable[str | None]]


subject: ContextVar[Subject | None] = ContextVar("subject", default=None)


def earlier_log(home: Home) -> Path:
    return home.log.with_suffix(".log.1")


class _LogFile(logging.Handler):
    """Opened for each record, so that any of the processes that share the file may rotate it."""

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._home = home

    def emit(self, record: logging.LogRecord) -> None:
        try:
            data = self._entry(record).encode(errors="replace")
        except Exception:  # a record whose arguments do not fit must not fail its caller
            return
        # With a full disk or no home folder, there is nowhere left to say so.
        with contextlib.suppress(OSError):
            with open(
                self._home.log, "ab", 0, opener=lambda path, flags: os.open(path, flags, 0o600)
            ) as file:
                file.write(data)
                full = file.tell() > ROTATE_BYTES
            if full and self._home.log.stat().st_size > ROTATE_BYTES:
                os.replace(self._home.log, earlier_log(self._home))

    def _entry(self, record: logging.LogRecord) -> str:
        about, serving = subject.get(), backend_file.look_up(self._home)
        secrets = [
            *secrets_in(os.environ),
            serving[1] if serving else None,
            *(about.secrets() if about else ()),
        ]
        text = redact(self.format(record), secrets)
        if len(text) > RECORD_CHARACTERS:
            text = f"{text[: RECORD_CHARACTERS // 2]}\n…\n{text[-RECORD_CHARACTERS // 2 :]}"
        at = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="milliseconds")
        conversation = about.conversation if about else "-"
        # Later lines are indented, so that no message can pass for a record.
        message = "\n\t".join(text.splitlines())
        return f"{at} {record.process} {record.levelname} {conversation} {record.name}: {message}\n"


def log_to_file(home: Home) -> None:
    conceal(*secrets_in(os.environ))
    root = logging.getLogger()
    root.handlers = [*(other for other in root.handlers if not isinstance(other, _LogFile)), _LogFile(home)]
    logging.getLogger("deskhand").setLevel(logging.INFO)
    logging.captureWarnings(True)


def as_problem(error: Exception, home: Home) -> Problem:
    """Anything unforeseen is logged in full and told in one sentence."""
    if isinstance(error, Problem):
        return error
    logging.getLogger("deskhand").error("Unexpected error", exc_info=error)
    cause = type(error).__name__ + (f": {error.strerror}" if isinstance(error, OSError) else "")
    return Problem(
        f"Deskhand hit an unexpected error ({cause}); the details are in {home.log}.",
        f"Deskhand 遇到意外错误（{cause}），详情见 {home.log}。",
    )
