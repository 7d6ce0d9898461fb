"""Going back over a conversation of 10,000 events."""

from collections.abc import Iterator

from benchmarks.model import calls
from benchmarks.rig import Rig, Row, milliseconds


def measure(rig: Rig) -> Iterator[Row]:
    (rig.work / "a.txt").write_text("river stone cloud paper light\n" * 10)
    rig.run(*[calls("read_file", 9, path="a.txt")] * 1000)
    with rig.serving() as backend:
        id = backend.get("/conversations")[0]["id"]
        route = f"/conversations/{id}"
        for _ in range(5):
            rig.run(options=("--conversation", id))
        first = backend.get(f"{route}/events?limit=100")
        replies = iter([event["number"] for event in first if event["type"] == "assistant_message"])

        def export(format: str) -> None:
            backend.http.get(f"/api{route}/export?format={format}").raise_for_status()

        def delete() -> None:
            backend.http.delete(f"/api{route}/messages/{next(replies)}").raise_for_status()

        yield "Export 10,000 events as Markdown", milliseconds(lambda: export("md")), "ms"
        yield "Export 10,000 events as JSON", milliseconds(lambda: export("json")), "ms"
        yield "Preview a rewind, 10,000 events", milliseconds(lambda: backend.get(f"{route}/rewind")), "ms"
        yield "Rewind, 10,000 events", milliseconds(lambda: backend.post(f"{route}/rewind")), "ms"
        yield "Delete a message from 10,000 events", milliseconds(delete), "ms"
        yield "Fork 10,000 events", milliseconds(lambda: backend.post(f"{route}/fork")), "ms"
