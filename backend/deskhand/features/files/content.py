"""Loading a file, and knowing whether it has changed since the model saw it."""

import hashlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path

from deskhand.agent.tool import ToolError
from deskhand.base.beneath import open_beneath
from deskhand.base.text import Text

MAX_MB = 32
# The fact for a path that the model itself has removed.
GONE = ""
FACT = "file:"


def load(path: Path, shown: str) -> bytes:
    try:
        status = path.stat()
    except FileNotFoundError:
        raise ToolError(f"{shown} does not exist.{_similar(path)}") from None
    if stat.S_ISDIR(status.st_mode):
        raise ToolError(f"{shown} is a folder. Name a file in it.")
    if not stat.S_ISREG(status.st_mode):
        raise ToolError(f"{shown} is a device, pipe or socket, not a file.")
    if status.st_size > MAX_MB * 2**20:
        raise ToolError(
            f"{shown} is too large ({status.st_size / 2**20:,.0f} MB; the limit is {MAX_MB} MB). "
            "Search it with grep, or work on it with shell or python."
        )
    with open(open_beneath(path), "rb") as file:
        return file.read(status.st_size + 2**16)


def _similar(path: Path) -> str:
    from difflib import get_close_matches

    names = os.listdir(path.parent)[:5000] if path.parent.is_dir() else []
    near = get_close_matches(path.name, names)
    return f" Similar names there: {', '.join(near)}." if near else " Find it with glob."


def decode(data: bytes, shown: str) -> Text:
    if text := Text.decode(data):
        return text
    raise ToolError(
        f"{shown} is a binary file ({len(data):,} bytes), damaged, or in an encoding other than UTF-8, GBK, "
        "Windows-1252 and UTF-16 with a byte order mark. Work on it with shell or python."
    )


def for_reading(data: bytes, shown: str) -> tuple[str, str]:
    """The text, and a remark if it is a log or the like in which a few bytes are not UTF-8."""
    try:
        return decode(data, shown).content, ""
    except ToolError:
        text = data.decode("utf-8-sig", "replace")
        if "\0" in text or text.count("\ufffd") > max(2, len(text) // 100):
            raise
        return text, "\n\n[Some bytes are not valid UTF-8 and show as \ufffd, so the file cannot be edited.]"


def fact_name(path: Path) -> str:
    return f"{FACT}{path}"


def seen(path: Path, data: bytes) -> dict[str, str]:
    return {fact_name(path): hashlib.sha256(data).hexdigest()[:16]}


def changed_since_seen(facts: Mapping[str, str], path: Path, data: bytes) -> bool:
    name = fact_name(path)
    return bool(facts.get(name)) and facts[name] != seen(path, data)[name]
