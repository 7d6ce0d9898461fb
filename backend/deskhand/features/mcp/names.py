"""Names that every provider accepts, and digests that stand for content."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence

LONGEST_PREFIX = 24
LONGEST_NAME = 64


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _marked(plain: str, name: str, room: int) -> str:
    return f"{plain[: room - 7]}-{digest(name)[:6]}"


def prefix(name: str) -> str:
    """It never holds two underscores in a row, so that a tool's name tells its server."""
    plain = re.sub(r"[^A-Za-z0-9-]+", "_", name).strip("_")
    plain = plain if plain[:1].isalpha() else f"mcp{plain}"
    fits = name.isascii() and len(plain) <= LONGEST_PREFIX
    return plain if fits else _marked(plain, name, LONGEST_PREFIX)


def safe(names: Sequence[str], room: int) -> list[str]:
    """A different one for each of these different names. One that is safe already stays as it is."""
    plain = [re.sub(r"[^A-Za-z0-9_-]", "_", name) for name in names]
    counts = Counter(plain)
    made = [
        short if 0 < len(short) <= room and (short == name or counts[short] == 1) else ""
        for name, short in zip(names, plain, strict=True)
    ]
    taken = set(made)
    for index, name in enumerate(names):
        while not made[index]:
            if (name := _marked(plain[index], name, room)) not in taken:
                made[index] = name
                taken.add(name)
    return made
