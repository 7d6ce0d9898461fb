"""What the store knows of one path at one moment.

A version is a letter for the kind, the mode in octal and, after a colon, what names the content.
"""

import os
import stat
from operator import attrgetter
from typing import NamedTuple

FILE, LINK, FOLDER, PIPE, REGENERABLE = "f", "l", "d", "p", "r"

Mark = tuple[int, int, int, int, int]
# A program can put back a file's size and modification time, but not its ctime.
mark_of: "attrgetter[Mark]" = attrgetter("st_ino", "st_size", "st_mtime_ns", "st_mode", "st_ctime_ns")

# Timestamps move in ticks, which are two seconds long on FAT.
FINE_TICK_NS, COARSE_TICK_NS = 30_000_000, 2_100_000_000


class Entry(NamedTuple):
    """Files with the same `inode` are hard links. `mark` is None unless stat data may vouch for the rest."""

    version: str
    modified: int
    inode: int | None
    user: int
    group: int
    mark: Mark | None


def entry_of(kind: str, status: os.stat_result, content: str = "", mark: Mark | None = None) -> Entry:
    mode = 0 if kind in (LINK, REGENERABLE) else stat.S_IMODE(status.st_mode)
    inode = status.st_ino if kind == FOLDER or (kind == FILE and status.st_nlink > 1) else None
    return Entry(f"{kind}{mode:o}:{content}", status.st_mtime_ns, inode, status.st_uid, status.st_gid, mark)


def is_settled(status: os.stat_result, now: int) -> bool:
    """Whether any write from `now` on must change the mark. One within the same tick would not."""
    changed = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
    return now - changed > (FINE_TICK_NS if changed % 10_000_000 else COARSE_TICK_NS)


def kind_of(version: str | None) -> str | None:
    return version and version[0]


def is_folder(version: str | None) -> bool:
    return kind_of(version) in (FOLDER, REGENERABLE)


def mode_of(version: str) -> int:
    return int(version[1 : version.index(":")], 8)


def content_of(version: str) -> str:
    return version.partition(":")[2]


def same(one: str | None, other: str | None) -> bool:
    """What is inside a regenerable folder is not followed, so any two of them are alike."""
    return one == other or kind_of(one) == kind_of(other) == REGENERABLE
