"""Reading and saving settings with 200 rules, the status page, and reading a full log."""

import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.rig import Rig, Row, milliseconds
from deskhand.base.home import Home
from deskhand.base.logs import ROTATE_BYTES, earlier_log
from deskhand.base.settings import SettingsFile

RULES = "".join(f'[[rules]]\nkind = "host"\npattern = "{n}.test"\naction = "off"\n' for n in range(200))
RECORD = "2027-01-01T09:00:00.000+00:00 1 INFO 0123456789ab deskhand.run: Run ended: done\n"


def measure(rig: Rig) -> Iterator[Row]:
    home, steps = Home(Path(rig.environment["DESKHAND_HOME"])), itertools.count(1)
    home.settings.write_text(RULES)
    file = SettingsFile(home.settings)
    yield "Checking the settings for an edit, as each call does", milliseconds(file.read, 1001) * 1000, "µs"
    for path in (home.log, earlier_log(home)):
        path.write_text(RECORD * (ROTATE_BYTES // len(RECORD) - 100))
    with rig.serving() as backend:

        def save() -> None:
            backend.http.patch(
                "/api/settings", json={"changes": {"max_steps": next(steps)}}
            ).raise_for_status()

        yield "Saving a setting among 200 rules, with its backup, HTTP", milliseconds(save), "ms"
        for case, route in (
            ("Status", "/status"),
            ("Every feature's health", "/status/features"),
            ("The last 200 records of a full log (4 MB)", "/log"),
        ):
            yield f"{case}, HTTP", milliseconds(partial(backend.get, route)), "ms"
        yield "`deskhand status`", milliseconds(lambda: rig.command("status")), "ms"
