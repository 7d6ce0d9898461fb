"""Exchanging the data in the home folder for other data, so that a kill leaves all of one or the other.

Writing the plan decides it. Whoever next opens the database finishes a plan that is left over.
"""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from deskhand.base.files import write_atomically
from deskhand.base.home import Home
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict, Problem
from deskhand.base.trees import remove_tree

WAIT_SECONDS = 5


def in_use() -> Conflict:
    return Conflict(
        "Another Deskhand command is using the data, so nothing was restored; end it and try again.",
        "另一个 Deskhand 命令正在使用数据，未进行恢复，请结束它后重试。",
    )


def _plan(home: Home) -> Path:
    return home.path / "restoring.json"


def is_unfinished(home: Home) -> bool:
    return _plan(home).exists()


def hold(home: Home) -> sqlite3.Connection:
    """A shared lock, which keeps the data in place until it is closed."""
    while True:
        shared = sqlite3.connect(
            home.locks / "data", timeout=600, isolation_level=None, check_same_thread=False
        )
        shared.execute("BEGIN")
        shared.execute("SELECT * FROM sqlite_master").fetchall()
        if not is_unfinished(home):
            return shared
        shared.close()
        with _alone(home, wait=0.1) as alone:
            if alone and is_unfinished(home):
                _finish(home)


@contextmanager
def _alone(home: Home, wait: float) -> Iterator[bool]:
    lock = ProcessLock(home.locks / "data")
    try:
        yield lock.acquire(wait)
    finally:
        lock.release()


def swap(home: Home, kept: str, leaving: Sequence[str], coming: Sequence[str]) -> None:
    """What is `leaving` goes to the folder `kept` among the backups. What is `coming` is in `restoring`."""
    with _alone(home, WAIT_SECONDS) as alone:
        if not alone:
            raise in_use()
        # A journal belongs to its database, and which of them exist is settled only now.
        journals = [f"{name}{end}" for name in leaving for end in ("-wal", "-shm", "-journal")]
        present = [name for name in (*leaving, *journals) if os.path.lexists(home.path / name)]
        _refuse_other_disks(home, [*present, *coming])
        write_atomically(_plan(home), json.dumps([kept, present, coming]).encode(), private=True)
        _finish(home)


def _refuse_other_disks(home: Home, names: Sequence[str]) -> None:
    """A rename cannot cross them, and a plan that cannot be finished would keep Deskhand from starting."""
    parts = [home.path / name for name in names]
    folders = {home.backups, *(part.parent for part in parts), *(p for p in parts if not p.is_symlink())}
    for folder in folders:
        if folder.is_dir() and folder.stat().st_dev != home.path.stat().st_dev:
            raise Problem(
                f"{folder} is on another disk than the rest, so nothing was restored; "
                "restore into an empty DESKHAND_HOME.",
                f"{folder} 与其余数据不在同一磁盘，未进行恢复，请恢复到一个空的 DESKHAND_HOME。",
            )


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(source) and not os.path.lexists(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.rename(source, target)


def _finish(home: Home) -> None:
    kept, leaving, coming = json.loads(_plan(home).read_bytes())
    try:
        for name in leaving:
            _move(home.path / name, home.backups / kept / name)
        for name in coming:
            # Only a part that something made afresh since the kill can be in the way.
            if os.path.lexists(home.restoring / name):
                _move(home.path / name, home.backups / kept / f"{name}.later")
            _move(home.restoring / name, home.path / name)
        write_atomically(home.last_restore, kept.encode(), private=True)
    except OSError as error:
        raise Problem(
            f"The restore is unfinished ({error.strerror}: {error.filename}); "
            "close whatever uses that, and start Deskhand again to finish it.",
            f"恢复尚未完成（{error.strerror}：{error.filename}），"
            "请关闭占用它的程序，再启动 Deskhand 以完成恢复。",
        ) from error
    _plan(home).unlink()
    remove_tree(home.restoring)
