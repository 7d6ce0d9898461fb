"""GitHub's tools, against a server that answers at once."""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from benchmarks.model import calls
from benchmarks.rig import Rig, Row
from benchmarks.tools import TIMES, step_ms

ISSUE = {
    "number": 1347,
    "title": "The export loses its last row",
    "state": "open",
    "user": {"login": "octocat"},
    "labels": [{"name": "bug"}],
    "created_at": "2026-04-22T13:33:48Z",
    "html_url": "https://github.com/octo/app/issues/1347",
    "body": "Steps to reproduce. " * 250,
}
PAGE = json.dumps([ISSUE] * 100).encode()
ANSWERS = {"issues": PAGE, "1347": json.dumps(ISSUE).encode(), "comments": json.dumps([ISSUE] * 3).encode()}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        body = ANSWERS[address.path.rpartition("/")[2]]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        if body is PAGE:
            page = int(parse_qs(address.query).get("page", ["1"])[0])
            self.send_header("Link", f'<{address.path}?page={page + 1}>; rel="next"')
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None: ...


def measure(rig: Rig) -> Iterator[Row]:
    server = rig.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Handler))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    rig.callback(server.shutdown)
    settings = f'[github]\nurl = "http://127.0.0.1:{server.server_port}"\n'
    Path(rig.environment["DESKHAND_HOME"], "config.toml").write_text(settings)
    reads = [calls("github_issue", number=f"octo/app{n}#1347") for n in range(TIMES)]
    yield "A run's first GitHub call, which loads the tools", step_ms(rig, reads[0]), "ms"
    yield "`github_issue`, with its comments", step_ms(rig, *reads), "ms"
    lists = (calls("github_issues", repo=f"octo/app{n}", limit=300) for n in range(TIMES))
    yield "`github_issues`, 300 in three pages of 0.5 MB", step_ms(rig, *lists), "ms"
