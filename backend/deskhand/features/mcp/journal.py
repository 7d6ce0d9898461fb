"""The last things that a server said about itself. They reach the disk without their secrets."""

import contextlib
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from deskhand.base.files import write_atomically
from deskhand.base.redaction import redact
from deskhand.base.text import storable

LINES = 500
LINE_CHARACTERS = 2000


def _read(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []


class Journal:
    def __init__(self, path: Path) -> None:
        self.count = 0
        self.secrets: Sequence[str] = ()
        self._path = path
        self._lines: deque[str] = deque(maxlen=LINES)
        self._saved = 0

    def add(self, text: str) -> None:
        self._lines += (line[: 2 * LINE_CHARACTERS] for line in text.splitlines()[-LINES:] if line.strip())
        self.count += 1

    def clean(self, text: str) -> str:
        pieces = [piece for secret in self.secrets for piece in secret.splitlines()]
        return storable(redact(text, pieces))

    @cached_property
    def _earlier(self) -> list[str]:
        """From before this process, since each `deskhand run` may be a new one."""
        return _read(self._path)

    def lines(self) -> list[str]:
        own = [line[:LINE_CHARACTERS] for line in self.clean("\n".join(self._lines.copy())).splitlines()]
        return [*self._earlier, *own][-LINES:]

    def save(self) -> None:
        if self._saved != self.count:
            self._saved = self.count
            with contextlib.suppress(OSError):
                write_atomically(self._path, "\n".join(self.lines()).encode(), private=True)
