"""A call's output: shown live, bounded for the model, and saved whole when it is long."""

from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from deskhand.base.text import storable

MAX_CHARACTERS = 30_000
HEAD = 12_000
TAIL = 16_000


class Output:
    def __init__(self, path: Path, show: Callable[[str], None]) -> None:
        self.length = 0
        self._path = path
        self._show = show
        self._head = ""
        self._tail = ""
        self._file: TextIO | None = None

    def write(self, text: str) -> None:
        self._show(text)
        self._keep(text)

    def _keep(self, text: str) -> None:
        self.length += len(text)
        if self.length <= MAX_CHARACTERS:
            self._head += text
            return
        if self._file is None:
            text = self._head + text
            self._head = text[:HEAD]
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("w", encoding="utf-8", newline="")
        self._file.write(text)
        self._tail = (self._tail + text[-TAIL:])[-TAIL:]

    def finish(self, ending: str) -> tuple[str, str | None]:
        """The text for the model, and the name of the file that holds the whole if that is more."""
        if ending and not (self._tail or self._head or "\n").endswith("\n"):
            ending = "\n" + ending
        self._keep(storable(ending))
        if self._file is None:
            return self._head if self._head.strip() else "(no output)", None
        self._file.close()
        gap = (
            f"{self.length - HEAD - TAIL:,} characters left out; read_file or grep the whole in {self._path}"
        )
        return f"{self._head}\n\n[… {gap} …]\n\n{self._tail}", self._path.name
