"""Pulling a model from a hub on loopback."""

import hashlib
import struct
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.rig import Rig, Row, milliseconds

MEGABYTES = 500


def _model() -> bytes:
    def text(value: str) -> bytes:
        return struct.pack("<Q", len(value)) + value.encode()

    header = struct.pack("<4sIQQ", b"GGUF", 3, 0, 2)
    header += text("general.architecture") + struct.pack("<I", 8) + text("bench")
    return header + text("bench.context_length") + struct.pack("<II", 4, 8192) + bytes(MEGABYTES * 10**6)


def _hub(data: bytes) -> ThreadingHTTPServer:
    tag = hashlib.sha256(data).hexdigest()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self) -> None:
            self.send_response_only(200)
            self.send_header("ETag", tag)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()

        def do_GET(self) -> None:
            self.do_HEAD()
            self.wfile.write(data)

    return ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def measure(rig: Rig) -> Iterator[Row]:
    hub = rig.enter_context(_hub(_model()))
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    rig.callback(hub.shutdown)
    # Python stands in for llama-server, which is never started.
    Path(rig.environment["DESKHAND_HOME"], "config.toml").write_text(
        f"[downloads]\nhub = 'huggingface'\nllama_server = '{sys.executable}'\n"
    )
    rig.environment["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
    with rig.serving() as backend:
        backend.get("/local-models")
        start = time.perf_counter()
        backend.post("/local-models", name="bench/bench/large.gguf")
        assert backend.get("/local-models/large?wait=60")["state"] == "ready"
        yield f"Pull and verify a model of {MEGABYTES} MB over loopback", time.perf_counter() - start, "s"
        yield "List the local models", milliseconds(lambda: backend.get("/local-models")), "ms"
