"""Who is writing where, in any process: steps, background jobs and undo itself."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from deskhand.base.presence import Presence
from deskhand.guard.checkpoints.store import Session, pack, unpack


class Writer(NamedTuple):
    id: int
    run: str | None
    process: str
    began: float


class Writers:
    """Clean-up waits while a writer is `storing`: it relies on contents that nothing refers to yet."""

    def __init__(self, session: Session, presence: Presence) -> None:
        self._session = session
        self._presence = presence

    def start(self, name: str, paths: Sequence[str], *, run: str | None = None, storing: bool) -> Writer:
        self.end(name)
        now = time.time()
        row = name, run, self._presence.id, now, self._presence.id if storing else None, pack(list(paths))
        id = self._session.sql("INSERT INTO writers VALUES (NULL, ?, ?, ?, ?, NULL, ?, ?)", row).lastrowid
        return Writer(id or 0, run, self._presence.id, now)

    def find(self, name: str) -> Writer | None:
        query = "SELECT id, run, process, began FROM writers WHERE name = ?"
        row = self._session.sql(query, (name,)).fetchone()
        return Writer(*row) if row else None

    def set_storing(self, writer: Writer, storing: bool) -> None:
        """The value is the process, since the one that finishes a step may not be the one that began it."""
        query = "UPDATE writers SET storing = ? WHERE id = ?"
        self._session.sql(query, (self._presence.id if storing else None, writer.id))

    def end(self, name: str) -> None:
        """Its row stays for as long as a step that it overlapped is open."""
        sql = self._session.sql
        sql("DELETE FROM steps WHERE writer = (SELECT id FROM writers WHERE name = ?)", (name,))
        sql("UPDATE writers SET name = NULL, storing = NULL, ended = ? WHERE name = ?", (time.time(), name))
        oldest = self._session.value("SELECT min(began) FROM writers WHERE ended IS NULL AND run IS NOT NULL")
        sql("DELETE FROM writers WHERE ended < ?", (oldest or float("inf"),))

    def _is_alive(self, process: str) -> bool:
        return process == self._presence.id or self._presence.is_alive(process)

    def overlapping(self, writer: Writer) -> set[str]:
        """Where anyone but this run may have written since the writer began."""
        rows = self._session.sql(
            "SELECT process, ended, paths FROM writers WHERE run IS NOT ? AND (ended IS NULL OR ended >= ?)",
            (writer.run, writer.began),
        ).fetchall()
        return {
            path
            for process, ended, paths in rows
            if ended or self._is_alive(process)
            for path in unpack(paths)
        }

    def anyone_storing(self) -> bool:
        rows = self._session.sql("SELECT storing FROM writers WHERE storing IS NOT NULL").fetchall()
        return any(self._is_alive(process) for (process,) in rows)

    def end_abandoned(self, before: float) -> None:
        """A dead process's step waits to be finished, but not for ever."""
        rows = self._session.sql(
            "SELECT name, process FROM writers "
            "WHERE name IS NOT NULL AND (began < ? OR id NOT IN (SELECT writer FROM steps))",
            (before,),
        ).fetchall()
        for name, process in rows:
            if not self._is_alive(process):
                self.end(name)
