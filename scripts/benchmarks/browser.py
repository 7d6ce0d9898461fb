"""The browser's tools beside @playwright/mcp's, on the same pages and actions."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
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
# For each step: the bytes that the model reads, and the milliseconds.
Costs = list[tuple[int, float]]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        page = PAGES.get(self.path.partition("?")[0], "")
        body = f"<!doctype html><title>Site</title>{MENU}<main>{page}</main>"
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None: ...


def _ours(rig: Rig, site: str) -> Costs:
    for kind in ("connect_private", "interact"):
        rig.command("grant", kind, site)
    script = [
        {
            "open": calls("browser_open", url=f"http://{site}{what}"),
            "click": calls("browser_click", target=what),
            "fill": calls("browser_fill", fields=FIELDS),
        }[action]
        for action, what in STEPS
    ]
    events = map(json.loads, rig.run(*script, options=("--mode", "auto", "--json")).rstrip().split("\n"))
    results = [event for event in events if event["type"] == "tool_finished"]
    assert all(result["outcome"] == "ok" and "[Part " not in result["text"] for result in results), results
    return [
        (len(result["text"].encode()), ms) for result, ms in zip(results, rig.model.gaps_ms, strict=False)
    ]


def _theirs(rig: Rig, site: str, program: str, chromium: str) -> Costs:
    """It puts each snapshot in a file, which the model must read to go on, and which is counted too."""
    command = ["node", program, "--headless", "--isolated", "--no-sandbox", "--executable-path", chromium]
    with subprocess.Popen(command, cwd=rig.work, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def ask(method: str, **params: object) -> Any:
            assert child.stdin
            assert child.stdout
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            child.stdin.write(json.dumps(request).encode() + b"\n")
            child.stdin.flush()
            return next(reply for reply in map(json.loads, child.stdout) if "method" not in reply)["result"]

        def ref(name: str) -> str:
            return str(re.findall(rf'"{name}".*?\[ref=(\w+)\]', snapshot)[0])

        client = {"name": "benchmark", "version": "1"}
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        costs: Costs = []
        snapshot = ""
        for action, what in STEPS:
            arguments: dict[str, Any]
            if action == "open":
                name, arguments = "browser_navigate", {"url": f"http://{site}{what}"}
            elif action == "click":
                name, arguments = "browser_click", {"target": ref(what)}
            else:
                fields = [
                    {"name": n, "type": "textbox", "target": ref(n), "value": v} for n, v in FIELDS.items()
                ]
                name, arguments = "browser_fill_form", {"fields": fields}
            start = time.perf_counter()
            result = ask("tools/call", name=name, arguments=arguments)
            elapsed, text = (time.perf_counter() - start) * 1000, result["content"][0]["text"]
            assert not result.get("isError"), text
            for file in re.findall(r"\[Snapshot\]\((.+)\)", text):
                text += (snapshot := Path(rig.work, file).read_text(encoding="utf-8"))
            costs.append((len(text.encode()), elapsed))
        return costs


def _rows(who: str, costs: Costs) -> Iterator[Row]:
    def warm(action: str) -> float:
        return median(ms for (done, _), (_, ms) in zip(STEPS[1:], costs[1:], strict=True) if done == action)

    opened = sum(size for (action, _), (size, _) in zip(STEPS, costs, strict=True) if action == "open")
    yield f"{who}: sent to the model in {len(STEPS)} steps", sum(size for size, _ in costs) / 1000, "KB"
    yield f"{who}: of that, for opening four pages", opened / 1000, "KB"
    yield f"{who}: the first page, with the browser's start", costs[0][1], "ms"
    yield f"{who}: opening a page", warm("open"), "ms"
    yield f"{who}: a click", warm("click"), "ms"
    yield f"{who}: filling two fields", warm("fill"), "ms"


def measure(rig: Rig) -> Iterator[Row]:
    if not (chromium := shutil.which("chromium")):
        return
    server = rig.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), _Handler))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    rig.callback(server.shutdown)
    site = f"127.0.0.1:{server.server_port}"
    yield from _rows("Deskhand", _ours(rig, site))
    if peer := os.environ.get("DESKHAND_TEST_PLAYWRIGHT_MCP"):
        yield from _rows("@playwright/mcp", _theirs(rig, site, peer, chromium))
