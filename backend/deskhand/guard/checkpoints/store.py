"""Where one user's checkpoints are kept: a SQLite file that several processes share, and folders by it."""

import contextlib
import marshal
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem

FORMAT = 1
WAIT_SECONDS = 60
# Paths are bytes, since not all are UTF-8. Large values come last, so that reading the rest skips them.
SCHEMA = f"""
PRAGMA auto_vacuum = INCREMENTAL;
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE totals (used INTEGER NOT NULL, left_by_cleaning INTEGER NOT NULL, cleaned REAL NOT NULL);
INSERT INTO totals VALUES (0, 0, strftime('%s'));
CREATE TABLE contents (digest TEXT NOT NULL UNIQUE, size INTEGER, file TEXT, start INTEGER, data BLOB);
CREATE INDEX large ON contents (size) WHERE file = digest;
CREATE TRIGGER added AFTER INSERT ON contents BEGIN UPDATE totals SET used = used + new.size; END;
CREATE TRIGGER removed AFTER DELETE ON contents BEGIN UPDATE totals SET used = used - old.size; END;
CREATE TABLE listings (path BLOB, key BLOB, stamp BLOB, retired INTEGER, data BLOB, UNIQUE (path, key));
CREATE INDEX current ON listings (retired, path, key, stamp);
CREATE TABLE roots (path BLOB PRIMARY KEY, used REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE planted (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE writers (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, run TEXT, process TEXT NOT NULL,
    began REAL NOT NULL, ended REAL, storing TEXT, paths BLOB NOT NULL
);
CREATE TABLE steps (writer INTEGER PRIMARY KEY, result TEXT, start BLOB NOT NULL);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, conversation TEXT NOT NULL, ended REAL NOT NULL,
    heads BLOB NOT NULL, repositories BLOB NOT NULL, journal BLOB
);
CREATE TABLE changes (run TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX changes_of ON changes (run);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def pack(value: Any) -> bytes:
    """Version 2 has no back-references, so equal values give equal bytes."""
    return marshal.dumps(value, 2)


def unpack(data: bytes) -> Any:
    return marshal.loads(data)


class Session:
    """One thread's use of the store."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self.files = folder / "contents"
        self.parked = folder / "parked"
        self.sql = connection.execute
        self.many = connection.executemany
        self.script = connection.executescript
        self._connection = connection

    def value(self, query: str, *parameters: object) -> Any:
        row = self.sql(query, parameters).fetchone()
        return row and row[0]

    @contextlib.contextmanager
    def writing(self, *, durable: bool = False) -> Iterator[None]:
        """A `durable` transaction waits for the disk, and takes all earlier ones there with it."""
        self.sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self.sql("BEGIN IMMEDIATE")
        with self._connection:
            yield


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._idle: list[sqlite3.Connection] = []

    @contextlib.contextmanager
    def session(self) -> Iterator[Session]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._connect()
        try:
            yield Session(self.folder, connection)
        finally:
            self._idle.append(connection)

    def _connect(self) -> sqlite3.Connection:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.ExitStack() as failing:
            connection = sqlite3.connect(
                self.folder / "store.db", timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            failing.callback(connection.close)
            if not _format(connection):
                with ProcessLock(self.folder / "creation.lock"):
                    if not _format(connection):
                        connection.executescript(SCHEMA)
            if _format(connection) != FORMAT:
                raise Problem(
                    f"The checkpoints in {self.folder} were made by a newer Deskhand; update this one.",
                    f"{self.folder} 中的检查点由更新版本的 Deskhand 创建，请先升级。",
                )
            connection.execute("PRAGMA journal_size_limit = 4000000")
            connection.execute("PRAGMA cache_size = -8000")
            connection.execute("PRAGMA secure_delete = FAST")
            failing.pop_all()
        return connection

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
