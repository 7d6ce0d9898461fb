"""Paths as strings, which is all that a walk through many thousands of files can afford."""

import os
import re
from collections.abc import Container, Iterator

from deskhand.guard.sensitive import REPOSITORY

_UNSTORABLE = re.compile("[\ud800-\udfff\ufffd]")
_ESCAPED = re.compile("\ufffd([0-9a-f]{4})")
_IN_REPOSITORY = os.sep + REPOSITORY + os.sep


def spelled(path: str) -> str:
    """A path that an event can hold, even if it is not UTF-8. `real` turns it back."""
    return path if path.isascii() else _UNSTORABLE.sub(lambda match: f"\ufffd{ord(match[0]):04x}", path)


def real(path: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), path)


def ancestors(path: str) -> Iterator[str]:
    """The nearest first."""
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


def under_any(path: str, places: Container[str]) -> bool:
    return bool(places) and (path in places or any(parent in places for parent in ancestors(path)))


def repository_of(path: str) -> str | None:
    """The `.git` that this path is, or is in."""
    start = (path + os.sep).find(_IN_REPOSITORY)
    return path[: start + len(_IN_REPOSITORY) - 1] if start >= 0 else None
