"""Reports on a year of heavy use: 50 runs a day in 10 conversations, each run with 8 rows in the ledger."""

import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from benchmarks.rig import Rig, Row, milliseconds
from deskhand.base.home import Home

USES = [("step", tool) for tool in ("", "read_file", "edit_file", "grep", "shell", "python")] + [
    ("title", ""),
    ("summary", ""),
]


def _ledger() -> Iterator[tuple[object, ...]]:
    chance = random.Random(4)
    for back in reversed(range(365)):
        day = (date.today() - timedelta(back)).isoformat()
        for run in range(50):
            conversation, model = f"{back}-{run // 5}", f"provider/model-{chance.randrange(6)}"
            for purpose, tool in USES:
                tokens = chance.randrange(1000, 200_000)
                sums = 5, tokens, tokens // 2, 0, tokens // 50, tokens / 1e6, 0
                yield conversation, f"{back}-{run}", day, model, purpose, tool, "owner", *sums


def measure(rig: Rig) -> Iterator[Row]:
    with (
        closing(sqlite3.connect(Home(Path(rig.environment["DESKHAND_HOME"])).database)) as database,
        database,
    ):
        database.executemany(f"INSERT INTO usage_totals VALUES ({','.join('?' * 14)})", _ledger())
    yield "`deskhand usage`, 30 days, no backend serving", milliseconds(lambda: rig.command("usage")), "ms"
    with rig.serving() as backend:
        for case, path in (
            ("Budgets with today's spending", "/budget"),
            ("Usage by day, 30 days", "/usage"),
            ("Usage by day, a year (146,000 rows)", "/usage?days=365"),
            ("Usage by tool, a year", "/usage?days=365&by=tool"),
            ("The 10 dearest of a year's 3,650 conversations", "/usage?days=365&by=conversation&limit=10"),
        ):
            yield f"{case}, HTTP", milliseconds(partial(backend.get, path)), "ms"
        yield "`deskhand usage --days 365`", milliseconds(lambda: rig.command("usage", "--days", "365")), "ms"
