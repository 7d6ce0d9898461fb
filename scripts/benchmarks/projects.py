"""Keeping conversations in order, among 10,000 of them."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds


def _fill(rig: Rig) -> None:
    now = time.time()
    rows = [(f"{n:012x}", f"Conversation {n}", str(rig.work), now - n, now - n) for n in range(10_000)]
    path = Path(rig.environment["DESKHAND_HOME"], "deskhand.db")
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO conversations (id, title, workspace, created_at, updated_at, owner, status, epoch) "
            "VALUES (?, ?, ?, ?, ?, 'owner', 'done', 0)",
            rows,
        )


def measure(rig: Rig) -> Iterator[Row]:
    (rig.work / "a.txt").write_text("river stone cloud paper light\n" * 10)
    rig.run(*[calls("read_file", 9, path="a.txt")] * 100)
    with rig.serving() as backend:
        id = backend.get("/conversations")[0]["id"]
        forks = iter([backend.post(f"/conversations/{id}/fork")["id"] for _ in range(5)])
        _fill(rig)

        def send(method: str, path: str, **body: object) -> None:
            backend.http.request(method, f"/api{path}", json=body or None).raise_for_status()

        route = f"/conversations/{id}"
        yield "List 10,000 conversations", milliseconds(lambda: send("GET", "/conversations")), "ms"
        yield "Pin a conversation", milliseconds(lambda: send("PATCH", route, pinned=True)), "ms"
        yield "Rename, 1,000 events", milliseconds(lambda: send("PATCH", route, title="Named")), "ms"
        deleting = milliseconds(lambda: send("DELETE", f"/conversations/{next(forks)}"))
        yield "Delete a conversation of 1,000 events", deleting, "ms"
