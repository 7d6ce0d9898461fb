"""Searching 100,000 messages in 2,000 conversations, a fifth of them in Chinese."""

import itertools
import json
import random
import sqlite3
import string
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.rig import Rig, Row, milliseconds

CONVERSATIONS = 2000
MESSAGES = 50
QUERIES = {
    "a rare word": "zeppelin",
    "the commonest word": "the",
    "one letter": "t",
    "three common words": "the and with",
    "a path": "src/main.py",
    "two Chinese characters": "数据",
    "the commonest Chinese character": "的",
}


def _fill(database: Path, workspace: Path) -> None:
    """Words fall as in real text: the nth commonest is n times rarer than the first."""
    chance = random.Random(5)
    english = ["the", "and", "with", "main", "src", "py"]
    english += [
        "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(20_000)
    ]
    characters = [chr(0x4E00 + n) for n in range(2500)]
    chinese = ["的", "，", "数据", *("".join(chance.choices(characters, k=2)) for _ in range(20_003))]
    weights = list(itertools.accumulate(1 / n for n in range(1, len(english) + 1)))
    with closing(sqlite3.connect(database)) as connection, connection:
        for n in range(CONVERSATIONS):
            words, gap = (chinese, "") if n % 5 == 0 else (english, " ")
            texts = [
                gap.join(chance.choices(words, cum_weights=weights, k=90 if number % 2 else 20))
                for number in range(MESSAGES)
            ]
            texts[1] += " zeppelin src/main.py" * (n % 100 == 1)
            connection.execute(
                "INSERT INTO conversations"
                " (id, owner, title, workspace, status, created_at, updated_at, epoch, project)"
                " VALUES (?, 'owner', ?, ?, 'done', ?, ?, 1, ?)",
                (f"c{n}", texts[0][:40], str(workspace), n, n, "old" if n < 4 else None),
            )
            for number, text in enumerate(texts, 1):
                type = "user_message" if number % 2 else "assistant_message"
                event = {"type": type, "conversation": f"c{n}", "number": number, "at": n, "text": text}
                payload = json.dumps(event | {"model": "instant", "calls": []}, ensure_ascii=False)
                connection.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (f"c{n}", number, type, payload))


def measure(rig: Rig) -> Iterator[Row]:
    _fill(Path(rig.environment["DESKHAND_HOME"]) / "deskhand.db", rig.work)
    with rig.serving() as backend:
        start = time.perf_counter()
        while backend.get("/search?query=")["indexing"]:
            pass
        yield "Index 100,000 messages from nothing", time.perf_counter() - start, "s"
        for name, query in QUERIES.items():
            search = partial(backend.get, f"/search?{urlencode({'query': query})}")
            assert search()["hits"]
            yield f"Search 100,000 messages for {name}", milliseconds(search, 9), "ms"
        in_project = partial(backend.get, "/search?query=the&project=old")
        yield "Search a small, old project for the commonest word", milliseconds(in_project, 9), "ms"
        ids = iter(range(CONVERSATIONS))

        def delete() -> None:
            backend.http.delete(f"/api/conversations/c{next(ids)}").raise_for_status()

        yield "Delete a conversation from that index", milliseconds(delete, 3), "ms"
