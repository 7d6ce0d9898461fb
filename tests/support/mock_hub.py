"""Hugging Face, ModelScope and GitHub's release downloads in one server, as far as downloads use them.

As a program it serves a made-up model slowly under every name, for trying the app.
"""

import hashlib
import json
import random
import re
import struct
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

CHUNK = 2**16


def gguf(size=600_000, seed=0, **facts):
    """A real header before made-up weights. In a keyword, `__` stands for a dot."""

    def encode(value):
        if isinstance(value, str):
            return 8, struct.pack("<Q", len(value.encode())) + value.encode()
        if isinstance(value, int):
            return 4, struct.pack("<I", value)
        items = [encode(item) for item in value]
        return 9, struct.pack("<IQ", items[0][0], len(items)) + b"".join(data for _, data in items)

    header = {
        "general.architecture": "mock",
        "mock.context_length": 16_384,
        "tokenizer.ggml.tokens": ["a", "你好"],
        "tokenizer.chat_template": "{{ tools }}",
    } | {name.replace("__", "."): value for name, value in facts.items()}
    data = struct.pack("<4sIQQ", b"GGUF", 3, 0, len(header))
    for name, value in header.items():
        kind, encoded = encode(value)
        data += encode(name)[1] + struct.pack("<I", kind) + encoded
    return data + random.Random(seed).randbytes(size)


class MockHub(ThreadingHTTPServer):
    """`files` holds OWNER/REPO/FILE, or a release asset's name.

    `sent` replaces what is sent for a file, and not what is said of it. `drops` are byte counts after which
    the next transfers break. A transfer waits at `hold_at` until `go` is set. `starts` are the first bytes
    that transfers were asked for. `refusal` is a status for everything on Hugging Face.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.sent, self.drops, self.starts, self.paths = {}, {}, [], [], []
        self.hold_at, self.go = None, threading.Event()
        self.refusal, self.stated_size, self.ranges, self.pace = None, None, True, 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.go.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def answer(self, status, headers=None, body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        hub.paths.append(path)
        if found := re.fullmatch(r"/api/v1/models/(.+)/repo/files", path):
            return self.list_files(f"{found[1]}/")
        if found := re.fullmatch(r"/storage/(.+)", path):
            return self.transfer(hub.sent.get(found[1]) or hub.files[found[1]])
        elsewhere = re.fullmatch(r"/models/(.+)/resolve/master/(.+)", path) or re.fullmatch(
            r"/ggml-org/llama.cpp/releases/download/b\d+/(.+)", path
        )
        found = elsewhere or re.fullmatch(r"/(.+)/resolve/main/(.+)", path)
        if not found:
            return self.answer(404)
        name = "/".join(found.groups())
        if hub.refusal and not elsewhere:
            return self.answer(hub.refusal)
        try:
            data = hub.files[name]
        except KeyError:
            return self.answer(404, {"X-Error-Code": "EntryNotFound"})
        linked = {"X-Linked-Etag": f'"{sha256(data)}"', "X-Linked-Size": hub.stated_size or len(data)}
        return self.answer(302, {"Location": f"{hub.url}/storage/{name}"} | ({} if elsewhere else linked))

    do_HEAD = do_GET

    def list_files(self, repository):
        files = [
            # Its sizes have been seen to differ from the files'.
            {"Path": name.removeprefix(repository), "Sha256": sha256(data), "Size": len(data) + 7}
            for name, data in self.server.files.items()
            if name.startswith(repository)
        ]
        self.answer(200 if files else 404, body=json.dumps({"Data": {"Files": files}}).encode())

    def transfer(self, data):
        hub, asked = self.server, re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and hub.ranges else 0
        hub.starts.append(start)
        if start >= len(data):
            return self.answer(416)
        headers = {"Content-Length": len(data) - start, "ETag": f'"{"e" * 64}"'}
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        self.answer(206 if start else 200, headers)
        end = min(start + hub.drops.pop(0), len(data)) if hub.drops else len(data)
        for at in range(start, end, CHUNK):
            if hub.hold_at is not None and at >= hub.hold_at:
                hub.go.wait()
            time.sleep(hub.pace)
            self.wfile.write(data[at : min(at + CHUNK, end)])
        self.close_connection = True
        return None


def sha256(data):
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    with MockHub() as hub:
        model = gguf(8_000_000)
        hub.files, hub.pace = defaultdict(lambda: model), 0.04
        print(hub.url, flush=True)
        threading.Event().wait()
