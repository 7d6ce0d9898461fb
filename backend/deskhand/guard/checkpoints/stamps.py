"""A folder's stamp sums up the names of its files, and then their stat data.

Run as a program, this is the scout's process, so it imports as little as it can.
"""

import marshal
import os
import sys
from operator import attrgetter
from pathlib import Path

from blake3 import blake3

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.folders import Folder

STAMP_BYTES = 32
# As in a mark, but with times as floats, which are quicker to pack and far finer than a tick.
_stamped = attrgetter("st_ino", "st_size", "st_mtime", "st_mode", "st_ctime")


def _half(value: object) -> bytes:
    return blake3(marshal.dumps(value, 2)).digest(STAMP_BYTES // 2)  # type: ignore[arg-type]


def stamp_of(names: list[str], statuses: list[os.stat_result]) -> bytes:
    return _half("/".join(names)) + _half(list(map(_stamped, statuses)))


def is_of(stamp: bytes, names: list[str]) -> bool:
    return stamp.startswith(_half("/".join(names)))


def _stamp_at(path: str) -> bytes:
    try:
        with beneath(Path(path)) as place, Folder(path, *place) as folder:
            return stamp_of(folder.files, folder.statuses())
    except OSError:
        return bytes(STAMP_BYTES)


if __name__ == "__main__":
    for given in sys.stdin.buffer.read().split(b"\0"):
        os.write(1, _stamp_at(os.fsdecode(given)))  # which fails, and ends this, once Deskhand is gone
