"""The app in Chromium: long conversations, typing beside streams, a long run, and standing idle."""

import json
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.model import calls, says, streams
from benchmarks.rig import Backend, Rig, Row
from benchmarks.runs import IDLE_SECONDS

MESSAGES = 5000
STEPS = 2000
SECTION = """## {heading}

The **totals** in `report.csv` now match the ledger, and src/sums.py:42 rounds once rather than on each row.
Three invoices were counted twice, because their numbers differ only in a leading zero. 季度报告已经更新。

- Read the ledger and the *two* exports
- Compared them month by month

| Month | Before | After |
|---|---|---|
| March | 19.90 | 18.40 |

```python
def total(rows):
    return round(sum(row.amount for row in rows), 2)
```

"""


def _start(rig: Rig, backend: Backend, title: str) -> str:
    rig.model.play()
    id: str = backend.post("/runs", prompt=title, workspace=str(rig.work))["conversation"]
    while backend.get(f"/conversations/{id}")["status"] != "done":
        time.sleep(0.02)
    return id


def _lengthen(rig: Rig, id: str, title: str) -> None:
    """Repeats the events of its one real run, since making that many runs would take a minute."""
    with (
        closing(sqlite3.connect(Path(rig.environment["DESKHAND_HOME"]) / "deskhand.db")) as database,
        database,
    ):
        stored = database.execute("SELECT payload FROM events WHERE conversation = ? ORDER BY number", (id,))
        events = [json.loads(payload) for (payload,) in stored]
        run = [event for event in events if event["type"] not in ("prefix", "note")]
        number = len(events)
        for turn in range(2, MESSAGES // 2 + 1):
            changes = {
                "user_message": {"text": f"Check the totals of report {turn} against the ledger."},
                "assistant_message": {"text": SECTION.format(heading=f"{title} {turn}")},
            }
            for event in run:
                number += 1
                copy = event | {"number": number} | changes.get(event["type"], {})
                if "run" in copy:
                    copy["run"] = f"{id}{turn}"
                row = (id, number, event["type"], json.dumps(copy, ensure_ascii=False))
                database.execute("INSERT INTO events VALUES (?, ?, ?, ?)", row)


def _switching(rig: Rig) -> Iterator[Row]:
    with rig.serving() as backend:
        ids = {title: _start(rig, backend, title) for title in ("Long", "Other")}
    for title, id in ids.items():
        _lengthen(rig, id, title)
    with rig.serving() as backend:
        while backend.get("/search?query=")["indexing"]:  # real messages are indexed as they come
            time.sleep(0.1)
    with rig.serving():
        if figures := rig.in_chromium("switching.mjs"):
            yield "JavaScript loaded for the first screen, gzipped", figures["javascript"], "KB"
            yield "Open 5,000 messages, first after launch", figures["first"], "ms"
            yield "Open 5,000 messages", figures["opened"], "ms"
            yield "Switch to 5,000 messages", figures["switched"], "ms"
            yield "Open 5,000 messages left halfway up", figures["openedAbove"], "ms"
            yield "Switch to 5,000 messages left halfway up", figures["switchedAbove"], "ms"


def _typing(rig: Rig, backend: Backend) -> Iterator[Row]:
    ids = [_start(rig, backend, f"Stream {number}") for number in range(3)]
    answer = "".join(SECTION.format(heading=f"Part {number}") for number in range(200)) + "The end."
    rig.model.play(*[streams(answer, chunk=12, per_second=500)] * len(ids))
    if figures := rig.in_chromium("typing.mjs", *ids):
        yield "Key to paint while three runs stream 500 chunks a second, p95", figures["key"], "ms"
        yield "The longest task until the 85 KB answer is finished (0 if under 50)", figures["task"], "ms"
        yield "The longest gap between frames meanwhile", figures["gap"], "ms"


def _stepping(rig: Rig, backend: Backend) -> Iterator[Row]:
    id = _start(rig, backend, "Steps")
    for number in range(100):
        (rig.work / f"{number}.txt").write_text(f"river stone cloud paper {number:5}\n" * 68)
    rig.model.play(*(calls("read_file", path=f"{step % 100}.txt") for step in range(STEPS)), says("The end."))
    if figures := rig.in_chromium("stepping.mjs", id, str(STEPS)):
        yield "Renderer heap after 1,000 steps that each read 2 KB", figures["half"], "MB"
        yield "Renderer heap after 2,000", figures["whole"], "MB"


def _idling(rig: Rig, backend: Backend) -> Iterator[Row]:
    command = rig.chromium_command("idling.mjs", _start(rig, backend, "Idle"))
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        assert app.stdout
        if app.stdout.readline():
            time.sleep(IDLE_SECONDS / 2)
            before = backend.cpu_seconds
            time.sleep(IDLE_SECONDS * 2)
            share = (backend.cpu_seconds - before) / (IDLE_SECONDS * 2) * 100
            yield "Idle backend with the app and its file tree open, CPU", share, "% of a core"
            yield "Idle backend with them open, memory", backend.process.memory_info().rss / 2**20, "MB"
        app.communicate()


def measure(rig: Rig) -> Iterator[Row]:
    rig.environment["DESKHAND_CONTEXT_WINDOW"] = "100000000"  # compaction has a benchmark of its own
    yield from _switching(rig)
    with rig.serving() as backend:
        yield from _typing(rig, backend)
        yield from _stepping(rig, backend)
    with rig.serving() as backend:
        yield from _idling(rig, backend)
