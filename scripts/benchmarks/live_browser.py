"""The live Browser tab: its first picture, a key's echo, and a page that moves."""

import json
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from websockets.sync.client import ClientConnection, connect

from benchmarks.rig import TOKEN, Rig, Row

TEXT = "<p>" + "The quick brown fox jumps over the lazy dog. " * 200
# There is no field, whose blinking caret would make pictures of its own.
PAGES = {
    "/": f'<body onkeypress="this.prepend(event.key)">{TEXT}',
    "/moving": "<style>p { animation: a 2s infinite } @keyframes a { to { translate: 0 99px } }</style>"
    + TEXT,
}
SECONDS = 3


class Site(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGES.get(self.path, "").encode())

    def log_message(self, format: str, *args: object) -> None: ...


def _send(socket: ClientConnection, type: str, **details: object) -> None:
    socket.send(json.dumps({"type": "live_input", "key": "b", "data": {"action": {"type": type, **details}}}))


def _picture(socket: ClientConnection, patience: float = 60) -> int:
    while not (picture := json.loads(socket.recv(timeout=patience)).get("data", {}).get("picture")):
        pass
    _send(socket, "drawn")
    return len(picture["data"])


def _until_still(socket: ClientConnection, seconds: float) -> None:
    try:
        while True:
            _picture(socket, seconds)
    except TimeoutError:
        return


def _timed(socket: ClientConnection, type: str, **details: object) -> float:
    start = time.perf_counter()
    _send(socket, type, **details)
    _picture(socket)
    return (time.perf_counter() - start) * 1000


def _rows(socket: ClientConnection, site: str) -> Iterator[Row]:
    socket.send(json.dumps({"type": "live_open", "key": "b", "view": "browser", "parameters": {}}))
    _send(socket, "watch", width=1000, height=800)
    yield "Start the browser and show its first picture", _timed(socket, "go", address=site), "ms"
    _until_still(socket, 2)
    echoes = []
    for _ in range(21):
        echoes.append(_timed(socket, "text", text="a"))
        _until_still(socket, 0.15)
    yield "From a key to its picture in the live browser", median(echoes), "ms"
    _timed(socket, "go", address=f"{site}/moving")
    sizes, end = [], time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        sizes.append(_picture(socket))
    yield "Pictures of a moving page, 1000 by 800", len(sizes) / SECONDS, "a second"
    yield "One such picture", median(sizes) / 1000, "KB"


def measure(rig: Rig) -> Iterator[Row]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site, rig.serving() as backend:
        if not backend.get("/browser")["chosen"]:
            return
        threading.Thread(target=site.serve_forever, daemon=True).start()
        address = str(backend.http.base_url.copy_with(scheme="ws", path="/ws"))
        headers = {"Authorization": f"Bearer {TOKEN}"}
        with connect(address, additional_headers=headers, proxy=None, max_size=None) as socket:
            yield from _rows(socket, f"http://127.0.0.1:{site.server_port}")
        site.shutdown()
