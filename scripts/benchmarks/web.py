"""Search and fetch, against a server that answers at once."""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.model import calls
from benchmarks.rig import Rig, Row
from benchmarks.tools import TIMES, step_ms

SECTION = (
    '<h2>Part {0}</h2><p>It tells of <b>rivers</b> and <a href="/wiki/{0}">their banks</a>, '
    + "at some length, as encyclopedias do. " * 6
    + "</p><ul><li>One <code>x{0}</code></li><li>Two</li></ul>"
    "<table><tr><th>Part</th><th>Rivers</th></tr><tr><td>{0}</td><td>2</td></tr></table>"
)
RESULTS = [
    {"title": "Rivers", "url": f"https://example.com/{n}", "content": "Wide. " * 40} for n in range(20)
]


def _article(size: int) -> bytes:
    sections = "".join(map(SECTION.format, range(size // len(SECTION))))
    return f'<!doctype html><nav><a href="/">Home</a></nav><main>{sections}</main>'.encode()


def measure(rig: Rig) -> Iterator[Row]:
    answers = {"/small": _article(50_000), "/large": _article(2_000_000)}
    answers["/search"] = json.dumps({"results": RESULTS}).encode()

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(answers[self.path.partition("?")[0]])

        def log_message(self, *_: object) -> None: ...

    server = rig.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    rig.callback(server.shutdown)
    host = f"127.0.0.1:{server.server_port}"
    Path(rig.environment["DESKHAND_HOME"], "config.toml").write_text(
        f'[web]\nengines = []\nsearxng_url = "http://{host}"\n'
        f'[[rules]]\nkind = "host"\npattern = "{host}"\naction = "automatic"\n'
    )

    def fetches(name: str) -> list[bytes]:
        return [calls("web_fetch", url=f"http://{host}/{name}?{n}") for n in range(TIMES)]

    searches = (calls("web_search", query=f"rivers {n}") for n in range(TIMES))
    yield "`web_search`", step_ms(rig, *searches), "ms"
    yield "`web_fetch`, 50 KB", step_ms(rig, *fetches("small")), "ms"
    yield "`web_fetch`, 2 MB", step_ms(rig, *fetches("large")), "ms"
    yield "The same as a run's first call, which starts the worker", step_ms(rig, fetches("large")[0]), "ms"
    pages = (calls("web_fetch", url=f"http://{host}/large", page=n + 1) for n in range(TIMES))
    yield "`web_fetch`, a later page", step_ms(rig, *pages), "ms"
