"""A screen on the backend's browser, as the app keeps it, and a small site to point it at."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site(ThreadingHTTPServer):
    """`pages` are by path: a body, or a function that takes the request and gives a body and headers."""

    def __init__(self, pages):
        self.asked = asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                page = pages.get(self.path.partition("?")[0], "")
                body, headers = page(self) if callable(page) else (page, {})
                data = body.encode() if isinstance(body, str) else body
                self.send_response(200 if data else 404)
                for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)
                asked.append((self.path, self.body))

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Screen:
    def __init__(self, server, conversation=None, size=(800, 600)):
        self.socket = server.socket()
        self.state, self.pictures, self.problems, self.copied, self.ended = None, [], [], None, None
        self.draws = True
        self.socket.send("live_open", key="b", view="browser", parameters={"conversation": conversation})
        self.send("watch", width=size[0], height=size[1])
        self.until(lambda: self.state or self.ended)

    def send(self, type, **details):
        self.socket.send("live_input", key="b", data={"action": {"type": type, **details}})

    def until(self, condition):
        while not (value := condition()):
            frame = json.loads(self.socket.connection.recv(timeout=60))
            if frame["type"] == "live_ended":
                self.ended = frame
            elif frame["type"] == "live_data":
                self._take(**frame["data"])
        return value

    def _take(self, state, picture, copied, problem):
        self.state, self.copied = state or self.state, copied or self.copied
        self.problems += [problem["en"]] if problem else []
        if picture:
            self.pictures.append(picture)
            if self.draws:
                self.send("drawn")

    @property
    def title(self):
        return self.state["tabs"] and self.state["tabs"][self.state["current"]]["title"]

    def see(self, title):
        self.until(lambda: self.title == title and not self.state["loading"])

    def fits(self, width):
        self.until(lambda: self.pictures and self.pictures[-1]["width"] == width)

    def click(self, x, y, **details):
        self.send("down", x=x, y=y, **details)
        self.send("up", x=x, y=y, **details)

    def type(self, text):
        for letter in text:
            self.send("text", text=letter)

    def press(self, chord):
        *modifiers, key = chord.split("+")
        self.send("key", key=key, modifiers=modifiers)
