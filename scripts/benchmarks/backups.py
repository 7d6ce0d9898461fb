"""Backing up, restoring and checking a home of 100,000 events and 200 MB of files."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.model import says
from benchmarks.rig import Rig, Row, milliseconds

EVENTS = 100_000
FILES = 200


def _fill(home: Path) -> None:
    with closing(sqlite3.connect(home / "deskhand.db")) as connection, connection:
        ((id, last),) = connection.execute("SELECT conversation, max(number) FROM events")
        rows = ((id, last + n, f'{{"text": "{n} {"some words " * 40}"}}') for n in range(1, EVENTS + 1))
        connection.executemany("INSERT INTO events VALUES (?, ?, 'filler', ?)", rows)
    folder = home / "users/owner/conversations" / id
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(FILES):
        (folder / f"{number}.png").write_bytes(os.urandom(1_000_000))


def measure(rig: Rig) -> Iterator[Row]:
    rig.run(says())
    _fill(Path(rig.environment["DESKHAND_HOME"]))
    file = str(rig.work / "backup.zip")
    with rig.serving() as backend:
        start = time.perf_counter()
        backend.http.post("/api/backups", json={"path": file}).raise_for_status()
        yield "Back up 100,000 events and 200 MB of files", (time.perf_counter() - start) * 1000, "ms"
        restoring = milliseconds(lambda: rig.command("restore", file), times=1)
        yield "Restore them into a serving backend", restoring, "ms"
        yield "Backend's memory afterwards", backend.process.memory_info().rss / 1e6, "MB"
