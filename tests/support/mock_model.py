"""A model server that plays back a script in every wire format, and refuses what providers refuse.

    python tests/support/mock_model.py SCRIPT.json      prints its base URL

A script is a list of replies, one for each request that offers tools:

    text, thinking     streamed in small pieces; "repeat": N sends the whole text N times
    calls              [{"name", "arguments" (an object, or raw text), "id" (optional)}]
    pace               seconds between events
    hang               true: go silent before the last events
    cut                true: close the stream before the last events
    finish             the provider's reason for stopping
    events             these events exactly; bytes are sent as they are
    reset              true: break the connection after the events
    status, body       an HTTP error, perhaps with "headers"
    delay              seconds before the first byte
    drop               true: close the connection without answering

Requests without tools are answered from `asides` in the same way. In place of either list, a function may
turn a request's body into a reply. With `window`, prompts are counted as `tokens(raw)`, reported as such,
and refused beyond it. `demands` are further checks of a request's body, such as those in provider_demands.

`GET /requests` returns the bodies received, and `GET /refusals` why any were refused.
"""

import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from support.provider_rules import RULES, Refused
from support.provider_streams import STREAMS

FORMATS = {
    "/v1/chat/completions": "chat",
    "/v1/responses": "responses",
    "/v1/messages": "anthropic",
    "/api/chat": "ollama",
}


def unmarked(raw):
    """A request without its cache breakpoints, which move from one request to the next."""
    return raw.replace(b',"cache_control":{"type":"ephemeral"}', b"")


def call(name, **arguments):
    return {"name": name, "arguments": arguments}


def step(name, /, **arguments):
    """A reply that calls one tool."""
    return {"calls": [{"name": name, "arguments": arguments}]}


class MockModel(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, script=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = list(script)
        self.asides = []
        self.demands = []
        self.window = None
        self.tokens = lambda raw: len(raw) // 4
        self.key = None
        self.requests = []
        self.raw = []
        self.headers = []
        self.refusals = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def next_reply(self, body):
        replies, usual = (self.script, "Done.") if body.get("tools") else (self.asides, "A short note")
        return replies(body) if callable(replies) else replies.pop(0) if replies else {"text": usual}

    def results(self):
        """The tool results in the latest Chat Completions request."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def respond(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        for name in headers:
            self.send_header(name, headers[name])
        self.end_headers()
        self.wfile.write(data)

    def key_is_wrong(self):
        key = self.headers.get("x-api-key") or self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.server.key in (None, key):
            return False
        self.respond(401, {"error": {"message": f"Incorrect API key provided: {key}"}})
        return True

    def do_GET(self):
        if self.path in ("/requests", "/refusals"):
            self.respond(200, getattr(self.server, self.path[1:]))
        elif not self.key_is_wrong():
            self.respond(200, {"data": [{"id": "mock"}, {"id": "mock-large"}]})

    def do_POST(self):
        server, raw = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if len(raw) < int(self.headers["Content-Length"]):  # the client was killed while sending
            return None
        if self.path not in FORMATS:
            return self.respond(404, {"error": {"message": "No such route"}})
        if self.key_is_wrong():
            return None
        wire, body = FORMATS[self.path], json.loads(raw)
        server.raw.append(raw)
        server.headers.append(self.headers)
        server.requests.append(body)
        try:
            for rule in (RULES[wire], *server.demands):
                rule(body)
        except Refused as refusal:
            server.refusals.append(str(refusal))
            return self.respond(400, {"error": {"message": str(refusal)}})
        if server.window and (tokens := server.tokens(raw)) > server.window:
            said = f"This model's maximum context length is {server.window} tokens; you sent {tokens}."
            return self.respond(400, {"error": {"message": said, "code": "context_length_exceeded"}})
        reply = server.next_reply(body) | ({"prompt_tokens": tokens} if server.window else {})
        if server.closing.wait(reply.get("delay", 0)) or reply.get("drop"):
            self.close_connection = True
            return None
        if "status" in reply:
            return self.respond(reply["status"], reply.get("body", {}), reply.get("headers", {}))
        return self.stream(reply, *STREAMS[wire](reply, len(server.requests)))

    def stream(self, reply, events, ending):
        self.send_response(200)
        self.send_header("Content-Type", "application/x-ndjson" if self.in_lines else "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        if "events" in reply:
            events, ending = reply["events"], []
        self.send_events(events, reply.get("pace"))
        if reply.get("reset"):
            self.close_connection = True
            return
        if reply.get("hang"):
            self.server.closing.wait()
        if not reply.get("cut"):
            self.send_events(ending, None)
        self.wfile.write(b"0\r\n\r\n")

    @property
    def in_lines(self):
        return self.path == "/api/chat"

    def frame(self, event):
        if isinstance(event, bytes):
            return event
        data = event if isinstance(event, str) else json.dumps(event)
        name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
        return (f"{data}\n" if self.in_lines else f"{name}data: {data}\n\n").encode()

    def send_events(self, events, pace):
        frames = [self.frame(event) for event in events]
        for data in filter(None, frames if pace else [b"".join(frames)]):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            time.sleep(pace or 0)


if __name__ == "__main__":
    model = MockModel(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    print(model.url, flush=True)
    model.serve_forever()
