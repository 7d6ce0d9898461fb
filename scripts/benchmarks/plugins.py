"""Plugins: installing one, opening its frame, and its calls."""

import json
import time
from collections.abc import Iterator
from typing import Any

from websockets.sync.client import ClientConnection, connect

from benchmarks.rig import TOKEN, Rig, Row, milliseconds

MANIFEST = {
    "id": "bench",
    "version": "1",
    "entry": "index.html",
    "permissions": ["files.read", "files.write"],
}
TABLE_MB = 5


def _next(socket: ClientConnection, kind: str) -> Any:
    while (news := json.loads(socket.recv(timeout=60)).get("data", {})).get("kind") != kind:
        pass
    assert "problem" not in news, news
    return news


def measure(rig: Rig) -> Iterator[Row]:
    folder = rig.work / "bench-plugin"
    folder.mkdir()
    (folder / "plugin.json").write_text(json.dumps(MANIFEST))
    (folder / "index.html").write_text("<p>Bench")
    (rig.work / "table.csv").write_text("12345,678\n" * (TABLE_MB * 100_000))
    rig.run()
    with rig.serving() as backend:

        def install() -> None:
            shown = backend.http.post("/api/plugins/preview", json={"source": str(folder)})
            backend.http.post("/api/plugins", json=shown.json()).raise_for_status()

        yield "Preview and install a plugin", milliseconds(install, 5), "ms"
        conversation = json.loads(rig.command("list", "--json"))["id"]
        parameters = {"plugin": "bench", "conversation": conversation, "surface": "tab"}
        address = str(backend.http.base_url.copy_with(scheme="ws", path="/ws"))
        headers = {"Authorization": f"Bearer {TOKEN}"}
        with connect(address, additional_headers=headers, proxy=None, max_size=None) as socket:

            def open_page() -> None:
                socket.send(
                    json.dumps({"type": "live_open", "key": "p", "view": "plugin", "parameters": parameters})
                )
                backend.http.get(_next(socket, "page")["url"]).raise_for_status()

            def call(method: str, **arguments: object) -> None:
                data = {"id": "1", "method": method, "arguments": arguments}
                socket.send(json.dumps({"type": "live_input", "key": "p", "data": data}))
                _next(socket, "answer")

            def write() -> None:
                call("files.write", path="note.txt", content=str(time.time()))

            yield "Open a plugin's frame and fetch its page", milliseconds(open_page, 11), "ms"
            yield "A plugin's call to its storage", milliseconds(lambda: call("storage.keys"), 51), "ms"
            reading = milliseconds(lambda: call("files.read", path="table.csv"), 5)
            yield f"A plugin reads a {TABLE_MB} MB file", reading, "ms"

            def chart() -> None:
                call("files.summarize", path="table.csv", query={})

            yield f"A chart of a {TABLE_MB} MB CSV file, 500,000 rows", milliseconds(chart, 1), "ms"
            yield "Another chart of the same file", milliseconds(chart, 3), "ms"
            yield "A plugin writes a file, with checkpoint and receipt", milliseconds(write, 11), "ms"
