"""Opening and continuing a long conversation."""

from collections.abc import Iterator

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds


def measure(rig: Rig) -> Iterator[Row]:
    (rig.work / "a.txt").write_text("river stone cloud paper light\n" * 10)
    rig.run(*[calls("read_file", 9, path="a.txt")] * 1000)
    with rig.serving() as backend:
        id = backend.get("/conversations")[0]["id"]

        def fetch() -> None:
            for after in (0, 5000):
                backend.http.get(
                    f"/api/conversations/{id}/events?after={after}&limit=5000"
                ).raise_for_status()

        rig.run()
        yield "Fetch 10,000 events, HTTP", milliseconds(fetch), "ms"
        yield "`deskhand show`, 10,000 events", milliseconds(lambda: rig.command("show", id)), "ms"
        yield (
            "Continue after 10,000 events, to the first request",
            rig.first_request_ms("--conversation", id),
            "ms",
        )
        yield "`deskhand list`", milliseconds(lambda: rig.command("list")), "ms"
