"""A terminal's recent output, from which a screen can be drawn again."""

import re

KEPT_CHARACTERS = 256 * 1024
# Such as the full screen, bracketed paste and the mouse, which a program sets once and then relies on.
MODE = re.compile(r"\x1b\[\?([\d;]{1,40})([hl])")
MODES_AT_MOST = 100
LOOK_AHEAD = 4096


class Scrollback:
    """Positions count the characters since the terminal was opened."""

    def __init__(self) -> None:
        self.start = 0
        self._text = ""
        self._modes: dict[str, str] = {}

    @property
    def end(self) -> int:
        return self.start + len(self._text)

    def add(self, text: str) -> None:
        self._text += text
        if len(self._text) > 2 * KEPT_CHARACTERS:
            self._drop(len(self._text) - KEPT_CHARACTERS)

    def _drop(self, count: int) -> None:
        """Goes on to where an escape sequence or a line begins, so that none is cut in two."""
        starts = (self._text.find(mark, count, count + LOOK_AHEAD) for mark in "\x1b\n")
        count = min((start for start in starts if start >= 0), default=count + LOOK_AHEAD)
        for numbers, state in MODE.findall(self._text, 0, count):
            for number in numbers.split(";"):
                self._modes.pop(number, None)
                self._modes[number] = state
        self._modes = dict(list(self._modes.items())[-MODES_AT_MOST:])
        self._text = self._text[count:]
        self.start += count

    def between(self, start: int, end: int) -> str:
        return self._text[start - self.start : end - self.start]

    def replay(self) -> str:
        return "".join(f"\x1b[?{number}{state}" for number, state in self._modes.items()) + self._text
