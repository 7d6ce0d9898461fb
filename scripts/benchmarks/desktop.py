"""The feed behind the tray and the notifications."""

import json
import time
from collections.abc import Iterator

from benchmarks.rig import Rig, Row, milliseconds


def measure(rig: Rig) -> Iterator[Row]:
    rig.run()
    with rig.serving() as backend:

        def counts() -> None:
            with backend.http.stream("GET", "/api/desktop/activity") as feed:
                next(feed.iter_lines())

        yield "The tray's counts, from connecting", milliseconds(counts, 21), "ms"
        with backend.http.stream("GET", "/api/desktop/activity") as feed:
            changes = map(json.loads, feed.iter_lines())
            next(changes)
            started = backend.http.post("/api/runs", json={"prompt": "Hello", "workspace": str(rig.work)})
            next(change for change in changes if change["announcement"])
            heard = time.time()
        events = backend.http.get(f"/api/conversations/{started.json()['conversation']}/events").json()
        ended = next(event["at"] for event in events if event["type"] == "run_ended")
        yield "From a run's end to its announcement", (heard - ended) * 1000, "ms"
