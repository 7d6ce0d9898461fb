"""On which line of a TOML text something is wrong."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any


def syntax_fault(error: tomllib.TOMLDecodeError, source: str) -> tuple[int, str]:
    cause, _, place = str(error).rpartition(" (at ")
    line = re.match(r"line (\d+)", place)
    return int(line[1]) if line else source.rstrip().count("\n") + 1, cause


def _depth(value: Any, path: Sequence[str | int]) -> int:
    for depth, part in enumerate(path):
        try:
            value = value[part]
        except (LookupError, TypeError):
            return depth
    return len(path)


def line_of(source: str, path: Sequence[str | int]) -> int:
    """Where the key is set or, if it is missing, where its table starts.

    No parser keeps positions, so this looks for the shortest beginning of the text that has the key.
    """
    lines = source.split("\n")
    wanted = _depth(tomllib.loads(source), path)

    def has_it(count: int) -> bool:
        for end in range(count, len(lines)):
            try:
                return _depth(tomllib.loads("\n".join([*lines[:end], ""])), path) == wanted
            except tomllib.TOMLDecodeError:  # cut in the middle of a value
                continue
        return True

    return bisect_left(range(1, len(lines) + 1), True, key=has_it) + 1
