"""Refusing checkpoints from a newer version before anything is opened for writing."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from deskhand.guard.checkpoints.store import Store
from deskhand.runtime.backups.parts import stores


def refuse_newer_checkpoints(home: Path) -> None:
    for path in stores(home):
        # A damaged store costs undo, and not the whole app. The integrity check reports it.
        with suppress(sqlite3.Error), closing(Store(path.parent)) as store, store.session():
            pass
