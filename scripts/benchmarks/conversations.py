"""Opening and continuing a long conversation."""

from collections.abc import Iterator

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds


def _in_the_app(rig: Rig) -> Iterator[Row]:
    if figures := rig.in_chromium("opening.mjs"):
        painted, whole, blocked = figures
        yield "Open 10,000 events in the app, click to painted transcript", painted, "ms"
        yield "The rest of them, read in the background", whole, "ms"
        yield "The longest gap between frames meanwhile", blocked, "ms"


def measure(rig: Rig) -> Iterator[Row]:
    (rig.work / "a.txt").write_text("river stone cloud paper light\n" * 10)
    rig.environment["DESKHAND_CONTEXT_WINDOW"] = "100000000"  # compaction has a benchmark of its own
    rig.run(*[calls("read_file", 9, path="a.txt")] * 1000)
    with rig.serving() as backend:
        id = backend.get("/conversations")[0]["id"]

        def fetch() -> None:
            for after in (0, 5000):
                backend.http.get(
                    f"/api/conversations/{id}/events?after={after}&limit=5000"
                ).raise_for_status()

        rig.run()
        yield "Open 10,000 events, HTTP", milliseconds(lambda: backend.get(f"/conversations/{id}/tail")), "ms"
        yield from _in_the_app(rig)
        yield "Fetch all 10,000 events, HTTP", milliseconds(fetch), "ms"
        yield "`deskhand show`, 10,000 events", milliseconds(lambda: rig.command("show", id)), "ms"
        yield (
            "Continue after 10,000 events, to the first request",
            rig.first_request_ms("--conversation", id),
            "ms",
        )
        yield "`deskhand list`", milliseconds(lambda: rig.command("list")), "ms"
