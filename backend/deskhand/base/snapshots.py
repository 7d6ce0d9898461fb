"""Copying a SQLite file as it is at one moment, while others write to it."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size

KEPT = 3
SPARE_BYTES = 5_000_000


def connect(path: Path) -> sqlite3.Connection:
    """Never makes the file."""
    return sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=30, isolation_level=None, check_same_thread=False
    )


def need_room(folder: Path, size: int) -> None:
    if (short := size + SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        amount = byte_size(max(short, 1e6))
        raise Problem(
            f"The disk that holds {folder} is too full, so nothing was changed; free {amount} and try again.",
            f"{folder} 所在的磁盘空间不足，未做任何更改，请释放 {amount} 后重试。",
        )


def size_of(database: Path) -> int:
    return sum(path.stat().st_size for path in (database, Path(f"{database}-wal")) if path.exists())


def snapshot(source: Path, target: Path) -> None:
    """Reads through SQLite only: closing a plain handle on the file would drop this process's locks on it."""
    target.touch(mode=0o600)
    with closing(connect(source)) as original, closing(connect(target)) as copy:
        copy.execute("PRAGMA journal_mode=OFF")
        original.backup(copy)


def keep_copy(home: Home, source: Path, occasion: str) -> Path:
    """Leaves room for the change that follows, which may rewrite every page."""
    need_room(home.path, 2 * size_of(source))
    home.backups.mkdir(mode=0o700, exist_ok=True)
    scratch = home.backups / f".{occasion}.tmp"
    target = home.backups / f"{occasion}-{time.strftime('%Y%m%d-%H%M%S')}.db"
    try:
        scratch.unlink(missing_ok=True)
        snapshot(source, scratch)
        os.replace(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)
    for old in sorted(set(home.backups.glob(f"{occasion}-*.db")) - {target}, reverse=True)[KEPT - 1 :]:
        old.unlink()
    return target
