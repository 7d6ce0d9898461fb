"""A GitHub Enterprise server that holds every request to GitHub's OpenAPI description.

    python tests/support/mock_github.py      prints its address

It answers with the description's examples. `answer` replaces one by a value that the schema allows, and
lists are paged as GitHub pages them. `once` scripts the next raw reply to an operation. The device flow is
not in the description: `polls` are its next answers, after which it gives the token.
"""

import json
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

sys.path.insert(0, str(Path(__file__).parent.parent))

from support import github_description as published

TOKEN = "a-token-of-no-known-shape"
CLIENT_ID = "client-of-the-tests"
CODE = "WDJB-MJHT"


def example(id, name=None):
    return published.example(published.by_id(id), name)[1]


class MockGitHub(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.faults = []
        self.polls = []
        self.interval = 0
        self.closing = threading.Event()
        self._answers = {}
        self._scripted = defaultdict(list)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            self.faults.append(repr(sys.exception()))

    def answer(self, id, value):
        assert not published.answer_faults(published.by_id(id), value)
        self._answers[id] = value

    def once(self, id, status, body=None, **headers):
        """`status` may also be "drop" or "hang"."""
        self._scripted[id].append((status, body, {k.replace("_", "-"): str(v) for k, v in headers.items()}))

    @property
    def posts(self):
        return [request for request in self.requests if request.method != "GET"]

    def reply(self, request):
        if request.path.startswith("/login/"):
            return self._device(request)
        operation = published.operation_for(request.method, request.path)
        if not operation:
            self.faults.append(f"{request.method} {request.path} is no operation")
            return 404, {"message": "Not Found"}, {}
        id = request.id = operation["operationId"]
        self.faults += [
            f"{id}: {f}" for f in published.request_faults(operation, request.query, request.body)
        ]
        if self._scripted[id]:
            return self._scripted[id].pop(0)
        if request.token not in (None, TOKEN):
            return 401, {"message": "Bad credentials"}, {}
        if not request.token and (
            request.method != "GET" or request.path.startswith(("/user/", "/search/code"))
        ):
            return 401, {"message": "Requires authentication"}, {}
        status, value = published.example(operation)
        value = self._answers.get(id, value)
        if not isinstance(value, list) or "per_page" not in request.query:
            return status, value, {}
        page, size = int(request.query.get("page", 1)), min(100, int(request.query["per_page"]))
        following = f"{self.url}/api/v3{request.path}?{urlencode(request.query | {'page': page + 1})}"
        link = {"Link": f'<{following}>; rel="next"'} if page * size < len(value) else {}
        return status, value[(page - 1) * size : page * size], link

    def _device(self, request):
        if request.body["client_id"] != CLIENT_ID:
            return 404, {"error": "Not Found"}, {}
        if request.path == "/login/device/code":
            begun = {"device_code": "secret-device-code", "user_code": CODE, "expires_in": 900}
            return (
                200,
                begun | {"interval": self.interval, "verification_uri": f"{self.url}/login/device"},
                {},
            )
        assert request.body["device_code"] == "secret-device-code"
        assert request.body["grant_type"] == "urn:ietf:params:oauth:grant-type:device_code"
        return 200, self.polls.pop(0) if self.polls else {"access_token": TOKEN, "token_type": "bearer"}, {}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_any(self):
        address, data = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            id=None,
            method=self.command,
            path=address.path.removeprefix("/api/v3"),
            query=dict(parse_qsl(address.query)),
            body=json.loads(data) if data else None,
            token=self.headers.get("Authorization", "").removeprefix("Bearer ") or None,
            accept=self.headers.get("Accept"),
        )
        self.server.requests.append(request)
        status, body, headers = self.server.reply(request)
        if status in ("drop", "hang"):
            self.server.closing.wait(None if status == "hang" else 0)
            self.close_connection = True
            return
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = MockGitHub()
    server.interval = 1
    print(server.url, flush=True)
    server.serve_forever()
