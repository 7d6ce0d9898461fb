"""A model that answers at once, so that all the time between its replies and requests is Deskhand's."""

import json
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def _stream(deltas: list[dict[str, Any]], finish: str) -> bytes:
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": finish}]
    envelope = {"id": "chatcmpl-0", "object": "chat.completion.chunk", "created": 1, "model": "instant"}
    return "".join(f"data: {json.dumps(envelope | {'choices': [c]})}\n\n" for c in choices).encode()


def says(text: str = "Done", chunks: int = 1) -> bytes:
    return _stream([{"content": text}] * chunks, "stop")


class _Paced(bytes):
    per_second: int


def streams(text: str, chunk: int, per_second: int) -> bytes:
    """An answer that takes its time, in chunks of so many characters."""
    body = _Paced(_stream([{"content": text[at : at + chunk]} for at in range(0, len(text), chunk)], "stop"))
    body.per_second = per_second
    return body


def calls(name: str, /, times: int = 1, **arguments: object) -> bytes:
    function = {"name": name, "arguments": json.dumps(arguments)}
    return _stream([{"tool_calls": [{"index": i, "function": function} for i in range(times)]}], "tool_calls")


class Model(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script: deque[bytes] = deque()
        self.asked: list[float] = []
        self.answered: list[float] = []
        self.last_request = b""

    def play(self, *script: bytes) -> None:
        self.script, self.asked, self.answered = deque(script), [], []

    @property
    def gaps_ms(self) -> list[float]:
        return [
            (asked - answered) * 1000 for answered, asked in zip(self.answered, self.asked[1:], strict=False)
        ]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Model

    def do_POST(self) -> None:
        model = self.server
        model.last_request = self.rfile.read(int(self.headers["Content-Length"]))
        model.asked.append(time.perf_counter())
        body = model.script.popleft() if model.script else says()
        head = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: %d\r\n\r\n" % len(body)
        model.answered.append(time.perf_counter())
        if not isinstance(body, _Paced):
            self.wfile.write(head + body)
            return
        self.wfile.write(head)
        start = time.perf_counter()
        for number, chunk in enumerate(body.split(b"\n\n")[:-1]):
            time.sleep(max(0, start + number / body.per_second - time.perf_counter()))
            self.wfile.write(chunk + b"\n\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass
