"""The browser's tools beside @playwright/mcp's, on the same pages and actions."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.model import calls
from benchmarks.rig import Rig, Row

MENU = "<nav><ul>" + "".join(f'<li><a href="/section/{n}">Section {n}</a>' for n in range(12)) + "</ul></nav>"
PROSE = "The survey covered the valley's farms over three seasons, and found that yields rose with the rain."
PRODUCT = (
    '<div><h3><a href="/product/{0}">Kettle {0}</a></h3><p>Steel, 1.{0} litres</p><span>${0}.99</span>'
    '<button onclick="cart.textContent++">Buy kettle {0}</button></div>'
)
ORDER = "<tr><td>{0}<td>Customer {0}<td>2026-03-01<td>{0}.50"
PAGES = {
    "/article": "<h1>Rain</h1>"
    + "".join(f'<p>{PROSE} {PROSE} <a href="/n/{n}">Note {n}</a>' for n in range(30)),
    "/shop": "<p>In the cart: <b id=cart>0</b></p>" + "".join(map(PRODUCT.format, range(40))),
    "/orders": f"<table><tr><th>No<th>Name<th>Date<th>Sum{''.join(map(ORDER.format, range(60)))}</table>",
    "/form": "<form action=/thanks><p><label>Name <input name=n></label><p><label>Town <input name=t></label>"
    "<p><button>Send</button></form>",
    "/thanks": "<h1>Thank you</h1>",
}
PURCHASES = [f"Buy kettle {n}" for n in range(1, 6)]
FIELDS = {"Name": "Ada", "Town": "Oslo"}
STEPS = [
    *(("open", path) for path in ("/article", "/orders", "/shop")),
    *(("click", name) for name in PURCHASES),
    *(("open", "/form"), ("fill", ""), ("click", "Send")),
]
# The first pass through the steps warms the browser.
PASSES = 8
# For each step: the bytes that the model reads, and the milliseconds.
Cost = tuple[int, float]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        page = PAGES.get(self.path.partition("?")[0], "")
        body = f"<!doctype html><title>Site</title>{MENU}<main>{page}</main>"
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None: ...


class _Script(deque[bytes]):
    """The model does `meanwhile` before each answer, which is no part of Deskhand's time."""

    def __init__(self, answers: Iterable[bytes], meanwhile: Callable[[], object]) -> None:
        super().__init__(answers)
        self._meanwhile = meanwhile

    def popleft(self) -> bytes:
        self._meanwhile()
        return super().popleft()


def _ours(rig: Rig, site: str, meanwhile: Callable[[], object]) -> list[Cost]:
    """From the model's call to its next request, so with the policy, the guard and the log."""
    script = [
        {
            "open": calls("browser_open", url=f"http://{site}{what}"),
            "click": calls("browser_click", target=what),
            "fill": calls("browser_fill", fields=FIELDS),
        }[action]
        for action, what in STEPS * PASSES
    ]
    rig.model.play()
    rig.model.script = _Script(script, meanwhile)
    told = rig.command("run", "Go", "--max-steps", "1000", "--mode", "auto", "--json")
    events = map(json.loads, told.rstrip().split("\n"))
    results = [event for event in events if event["type"] == "tool_finished"]
    assert all(result["outcome"] == "ok" and "[Part " not in result["text"] for result in results), results
    return [
        (len(result["text"].encode()), ms) for result, ms in zip(results, rig.model.gaps_ms, strict=False)
    ]


def _theirs(rig: Rig, site: str, program: str, chromium: str, blind: list[float]) -> Iterator[Cost]:
    """Up to where the model could know the page: its snapshots are files to read, and a fill takes none.

    `blind` gathers the times of the fills alone. Like ours, it has a profile on disk.
    """
    command = ["node", program, "--headless", "--executable-path", chromium]
    command += ["--user-data-dir", str(rig.work.with_name("peer"))]
    command += ["--no-sandbox"] * (sys.platform != "win32" and os.geteuid() == 0)
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=rig.work, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def ask(method: str, **params: object) -> Any:
            assert child.stdin
            assert child.stdout
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
            return next(reply for reply in map(json.loads, child.stdout) if "method" not in reply)["result"]

        def call(name: str, **arguments: object) -> str:
            result = ask("tools/call", name=name, arguments=arguments)
            assert not result.get("isError"), result
            text = str(result["content"][0]["text"])
            files = re.findall(r"\[Snapshot\]\((.+)\)", text)
            return text + "".join(Path(rig.work, file).read_text(encoding="utf-8") for file in files)

        def ref(name: str) -> str:
            return str(re.findall(rf'"{name}".*?\[ref=(\w+)\]', snapshot)[0])

        client = {"name": "benchmark", "version": "1"}
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        snapshot = ""
        for action, what in STEPS * PASSES:
            if action == "open":
                snapshot = call("browser_navigate", url=f"http://{site}{what}")
            elif action == "click":
                snapshot = call("browser_click", target=ref(what))
            else:
                fields = [
                    {"name": n, "type": "textbox", "target": ref(n), "value": v} for n, v in FIELDS.items()
                ]
                filled = call("browser_fill_form", fields=fields)
                blind.append((time.perf_counter() - start) * 1000)
                snapshot = filled + call("browser_snapshot")
            yield len(snapshot.encode()), (time.perf_counter() - start) * 1000
            start = time.perf_counter()


def _rows(who: str, costs: list[Cost]) -> Iterator[Row]:
    def warm(action: str) -> float:
        later = zip(STEPS * (PASSES - 1), costs[len(STEPS) :], strict=True)
        return median(ms for (done, _), (_, ms) in later if done == action)

    sizes = [(action, size) for (action, _), (size, _) in zip(STEPS, costs, strict=False)]
    opened = sum(size for action, size in sizes if action == "open")
    yield f"{who}: sent to the model in {len(STEPS)} steps", sum(size for _, size in sizes) / 1000, "KB"
    yield f"{who}: of that, for opening four pages", opened / 1000, "KB"
    yield (f"{who}: the first page, with the start of Node and the browser", costs[0][1], "ms")
    yield f"{who}: opening a page", warm("open"), "ms"
    yield f"{who}: a click", warm("click"), "ms"
    yield f"{who}: filling two fields, and seeing the result", warm("fill"), "ms"


def measure(rig: Rig) -> Iterator[Row]:
    if not (chromium := shutil.which("chromium")):
        return
    server = rig.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Handler))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    rig.callback(server.shutdown)
    site = f"127.0.0.1:{server.server_port}"
    for kind in ("connect_private", "interact"):
        rig.command("grant", kind, site)
    peer = os.environ.get("DESKHAND_TEST_PLAYWRIGHT_MCP")
    blind: list[float] = []
    theirs: list[Cost] = []
    steps = _theirs(rig, site, peer, chromium, blind) if peer else iter(())
    # They alternate step by step, so that both meet the same load.
    ours = _ours(rig, site, lambda: theirs.extend(islice(steps, 1)))
    theirs.extend(steps)
    yield from _rows("Deskhand", ours)
    if peer:
        yield from _rows("@playwright/mcp", theirs)
        yield "@playwright/mcp: of that, for filling alone", median(blind[1:]), "ms"
