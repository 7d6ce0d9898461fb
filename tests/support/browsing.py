"""Sites on loopback for the real browser, and a conversation that uses them."""

import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import psutil

from deskhand.protocol.safety import GrantRequest
from support.mock_model import step
from support.programs import need


class Site(ThreadingHTTPServer):
    """`pages` maps a path to HTML, or to (status, headers, body). As a system proxy it serves every host."""

    daemon_threads = True

    def __init__(self):
        need(shutil.which("chromium"), "chromium")
        super().__init__(("127.0.0.1", 0), _Handler)
        self.name = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.name}"
        self.pages, self.requests, self.posts = {}, [], []
        self.connections = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        pass

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        page = self.server.pages.get(urlsplit(self.path).path, (404, {}, b"Not here"))
        page = page(self) if callable(page) else page
        status, headers, body = (200, {}, page.encode()) if isinstance(page, str) else page
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.server.posts.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET()

    def do_CONNECT(self):
        self.server.requests.append(self.path)
        self.send_error(502)

    def log_message(self, *_):
        pass


class Browsing:
    """Each call is a run of one conversation. `page` gathers what the model was told."""

    def __init__(self, desk):
        self.desk = desk
        self.conversation = None
        self.page = ""

    def grant(self, site, kinds=("connect_private", "interact")):
        for kind in kinds:
            self.desk.local.wait(
                self.desk.guard.grants.add(GrantRequest(kind=kind, target=site, scope="always"))
            )

    def run(self, tool, /, mode="execute", prompt="Do it", **arguments):
        self.desk.model.script.clear()
        script = step(f"browser_{tool}", **arguments), {"text": "Done"}
        transcript = self.desk.run(*script, prompt=prompt, mode=mode, conversation=self.conversation)
        self.conversation = transcript.conversation
        return transcript

    def __call__(self, tool, /, outcome="ok", **arguments):
        transcript = self.run(tool, **arguments)
        assert transcript.status == "done", json.dumps(transcript[-1])
        self.result = transcript.results[0]
        assert self.result["outcome"] == outcome, self.result["text"]
        self.page += self.result["text"]
        return self.result["text"]

    def ref(self, name):
        found = re.findall(rf'(e\d+) "{name}"|\[{name}\]\((e\d+)\)', self.page)
        return "".join(found[-1])


def asked(transcript):
    return [(e["kind"], e["target"]) for item in transcript[-1]["request"]["items"] for e in item["effects"]]


def browser_processes(parent=None):
    """Chromium's and the driver's, among a process's descendants."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            if child.status() != psutil.STATUS_ZOMBIE and re.search("chrom|node", child.exe()):
                found.append(child)
        except psutil.Error:
            continue
    return found
