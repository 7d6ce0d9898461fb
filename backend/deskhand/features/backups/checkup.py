"""Checking the stored data, and clearing away what a crash left behind."""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing, suppress

from deskhand.base import swapping
from deskhand.base.home import Home
from deskhand.base.migrations import refuse_newer
from deskhand.base.presence import Presence
from deskhand.base.problems import Problem
from deskhand.base.trees import remove_tree
from deskhand.runtime.backups.integrity import mend, opened
from deskhand.runtime.backups.opening import refuse_newer_checkpoints
from deskhand.runtime.backups.parts import stores
from deskhand.runtime.backups.restoring import lock_of

# Rows that mean nothing without their conversation. Events are never removed, whatever they have lost.
DEPENDENT = ("commands", "open_requests", "partial_replies")
SCRATCH = (".deskhand-*.tmp", "backups/.*.tmp", "users/*/.deskhand-*.tmp")
ABANDONED_SECONDS = 3600


def _tidy_rows(home: Home, connection: sqlite3.Connection) -> list[str]:
    orphans = sum(
        connection.execute(
            f"DELETE FROM {table} WHERE conversation NOT IN (SELECT id FROM conversations)"
        ).rowcount
        for table in DEPENDENT
    )
    holders = connection.execute("SELECT DISTINCT holder FROM conversations WHERE holder NOT NULL").fetchall()
    with closing(Presence(home.locks)) as presence:
        dead = [row for row in holders if not presence.is_alive(row[0])]
    leases = connection.executemany("UPDATE conversations SET holder = NULL WHERE holder = ?", dead).rowcount
    return [f"{name}: {n}" for name, n in (("orphans removed", orphans), ("leases freed", leases)) if n > 0]


def _tidy_files(home: Home) -> None:
    for path in (path for pattern in SCRATCH for path in home.path.glob(pattern)):
        with suppress(OSError):
            if time.time() - path.lstat().st_mtime > ABANDONED_SECONDS:
                path.unlink()
    if home.restoring.exists() and (lock := lock_of(home)).acquire():
        remove_tree(home.restoring)
        lock.release()


def examine(home: Home, stop: threading.Event | None = None) -> list[str]:
    """Says what it repaired, and raises what it could not."""
    own = [] if os.environ.get("DESKHAND_DATABASE_URL") or not home.database.exists() else [home.database]
    repairs = []
    with closing(swapping.hold(home)):
        refuse_newer_checkpoints(home.path)
        for path in own:
            with suppress(sqlite3.DatabaseError), opened(path, stop) as connection:
                refuse_newer(*connection.execute("SELECT version_num FROM alembic_version").fetchone())
        for path in (*own, *stores(home.path)):
            repaired, fault = mend(home, path, stop)
            if fault:
                en, zh = (
                    ("", "")
                    if path in own
                    else (
                        ", or move its folder aside and do without undo for past runs",
                        "，也可移走它所在的文件夹，放弃撤销以前的运行",
                    )
                )
                raise Problem(
                    f"{path} is damaged ({fault}) and was left as it is; "
                    f"restore a backup in Settings or with `deskhand restore FILE`{en}.",
                    f"{path} 已损坏（{fault}），未做改动，"
                    f"请在设置中或用 `deskhand restore FILE` 从备份恢复{zh}。",
                )
            repairs += [f"indexes rebuilt: {path.name}"] * repaired
        for path in own:
            with opened(path, stop) as connection:
                repairs += _tidy_rows(home, connection)
        _tidy_files(home)
    for repair in repairs:
        logging.getLogger(__name__).warning("Repaired the data: %s", repair)
    return repairs
