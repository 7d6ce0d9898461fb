"""The terminal: opening it, a key's echo, and a flood of output."""

import json
import sys
import time
from collections.abc import Iterator

from websockets.sync.client import ClientConnection, connect

from benchmarks.rig import TOKEN, Rig, Row, milliseconds

FLOOD_MB = 100


def _send(socket: ClientConnection, **data: object) -> None:
    socket.send(json.dumps({"type": "live_input", "key": "t", "data": data}))


def _read(socket: ClientConnection, wanted: str = "", past: int = 0) -> int:
    tail = ""
    while True:
        frame = json.loads(socket.recv(timeout=60))
        if frame["type"] == "live_data":
            tail, end = tail[-20:] + frame["data"]["text"], int(frame["data"]["end"])
            _send(socket, drawn=end)
            if wanted in tail and end >= past:
                return end


def measure(rig: Rig) -> Iterator[Row]:
    if sys.platform == "win32":
        return
    # A shell with no start-up files of the user's, so that the figures are Deskhand's.
    rig.environment |= {"SHELL": "/bin/sh", "HOME": str(rig.work)}
    rig.run()
    with rig.serving() as backend:
        parameters = {"conversation": json.loads(rig.command("list", "--json"))["id"], "id": "1"}
        address = str(backend.http.base_url.copy_with(scheme="ws", path="/ws"))
        with connect(address, additional_headers={"Authorization": f"Bearer {TOKEN}"}, proxy=None) as socket:

            def type_until(text: str, wanted: str) -> int:
                _send(socket, text=text)
                return _read(socket, wanted)

            start = time.perf_counter()
            opening = {"type": "live_open", "key": "t", "view": "terminal", "parameters": parameters}
            socket.send(json.dumps(opening))
            end = type_until("echo $((6*7))\r", "42")
            yield "Open the first terminal and run a command", (time.perf_counter() - start) * 1000, "ms"
            yield "A key's echo in the terminal", milliseconds(lambda: type_until("#", "#"), 51), "ms"

            memory, start = backend.process.memory_info().rss, time.perf_counter()
            _send(socket, text=f"\ryes {'x' * 78}\r")
            _read(socket, past=end + FLOOD_MB * 10**6)
            yield "Terminal output", FLOOD_MB / (time.perf_counter() - start), "MB/s"
            grown = (backend.process.memory_info().rss - memory) / 10**6
            yield f"Backend memory added by {FLOOD_MB} MB of terminal output", grown, "MB"
            yield "Ctrl+C during that output", milliseconds(lambda: type_until("\x03", "^C"), 1), "ms"
