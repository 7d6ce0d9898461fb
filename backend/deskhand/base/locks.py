"""Locks that the operating system frees the moment their process dies."""

import sqlite3
from pathlib import Path


class ProcessLock:
    """An exclusive transaction on an empty SQLite file: portable, and costing no import."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def acquire(self, wait: float = 0) -> bool:
        connection = sqlite3.connect(self.path, timeout=wait, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode=OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return False
            raise
        self._connection = connection
        return True

    def release(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def __enter__(self) -> None:
        while not self.acquire(wait=1):
            pass

    def __exit__(self, *_: object) -> None:
        self.release()
