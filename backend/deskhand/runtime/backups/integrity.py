"""Finding damage in a SQLite file, and mending what can be made again from the rest of it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from deskhand.base.home import Home
from deskhand.base.snapshots import connect, keep_copy

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
STEPS_BETWEEN_LOOKS = 100_000


@contextmanager
def opened(path: Path, stop: threading.Event | None) -> Iterator[sqlite3.Connection]:
    with closing(connect(path)) as connection:
        if stop:
            connection.set_progress_handler(stop.is_set, STEPS_BETWEEN_LOOKS)
        yield connection


def _text_indexes(connection: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
    return ['"' + name.replace('"', '""') + '"' for (name,) in connection.execute(query)]


def _tell_text_indexes(connection: sqlite3.Connection, command: str) -> None:
    for name in _text_indexes(connection):
        connection.execute(f"INSERT INTO {name}({name}) VALUES (?)", (command,))


def _cause(error: sqlite3.DatabaseError) -> str:
    """A lock or a full disk is no sign of damage."""
    if error.sqlite_errorcode & 0xFF not in DAMAGE:
        raise error
    return str(error)


def _fault(connection: sqlite3.Connection) -> str | None:
    try:
        ((verdict,),) = connection.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        _tell_text_indexes(connection, "integrity-check")
    except sqlite3.DatabaseError as error:
        return _cause(error)
    return None


def mend(home: Home, path: Path, stop: threading.Event | None = None) -> tuple[bool, str | None]:
    """Whether it was repaired, and the fault that remains. A repair that cures only part is rolled back."""
    with opened(path, stop) as connection:
        if (fault := _fault(connection)) is None:
            return False, None
        try:
            # An index may hold the last trace of a row that its table has lost.
            keep_copy(home, path, "before-repair")
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("REINDEX")
            _tell_text_indexes(connection, "rebuild")
            if _fault(connection) is None:
                connection.execute("COMMIT")
                return True, None
        except sqlite3.DatabaseError as error:
            _cause(error)
        return False, fault
