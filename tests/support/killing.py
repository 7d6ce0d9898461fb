"""A user who sees one conversation through, while the process that runs it is killed again and again."""

import contextlib
import json
import signal
import threading
import time

import httpx2
import psutil
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from support.programs import Server, eventually, is_running

# A run has about this many moments: its events, and every few pieces of streamed text.
MOMENTS = 96
# A change that is under way is the worst time, so it counts for more.
MOMENTS_A_CHANGE = 3
PIECES_A_MOMENT = 4
# About how long the step lasts that follows each; a kill comes a random part of that later.
SECONDS = {"tool_started": 0.08, "delta": 0.4, "request_opened": 0.03, "model_delayed": 0.05}
USUAL_SECONDS = 0.012
START_UP_SHARE = 0.1


class Witness:
    """Keeps what was shown and acknowledged, and where each kill landed."""

    def __init__(self, cli, local, chance, kills):
        self.conversation = None
        self.shown = []
        self.landings = []
        # For each kill during a stream: the last event before it, and its pieces with their ages.
        self.streams = []
        self.sent = []
        self.acknowledged = []
        self.answered = []
        self._cli, self._local, self._chance = cli, local, chance
        early = sum(chance.random() < START_UP_SHARE for _ in range(kills - 1))
        self._kill_at, self._early = sorted(chance.sample(range(1, MOMENTS), kills - early)), early
        self._unsent = [("Mind this", False), ("Then this", True), ("And this", chance.random() < 0.5)]
        self._moments = self._last = 0
        self._start_up = None
        self._offered = set()

    def log(self):
        return self._local.events(self.conversation, 0)

    @contextlib.contextmanager
    def _life(self, *arguments, **variables):
        self._process = self._cli.spawn(*arguments, "--json", **variables)
        self._born, self._timer, self._killed_at = time.monotonic(), None, None
        self._pieces, self._descendants, before = [], [], self._last
        self._is_up = False
        if self._early and self.landings and self._chance.random() < 0.7:
            self._early -= 1
            self._arm(self._start_up * self._chance.uniform(0.7, 1.05))
        try:
            yield self._process
        finally:
            if self._timer:
                self._timer.join()
        self._process.stdin.close()
        code, errors = self._process.wait(), self._process.stderr.read()
        assert code in (0, 3, -9), errors
        assert "Traceback" not in errors, errors
        if code == -9:
            self._after_kill(before)

    def _arm(self, seconds):
        def kill():
            self._killed_at = time.monotonic()
            # Frozen at this instant, so that its descendants can be listed.
            self._process.send_signal(signal.SIGSTOP)
            with contextlib.suppress(psutil.Error):
                self._descendants = psutil.Process(self._process.pid).children(recursive=True)
            self._process.kill()

        self._timer = threading.Timer(seconds, kill)
        self._timer.start()

    def _after_kill(self, before):
        log = self.log()
        if self._pieces:
            self.streams.append((self._last, [(self._killed_at - at, text) for at, text in self._pieces]))
        if log[-1]["number"] == before and not self._is_up:
            self.landings.append("starting up")
        elif self._pieces and log[-1]["number"] == self._last:
            self.landings.append("streaming")
        else:
            last = next(event for event in reversed(log) if event["type"] != "message_queued")
            self.landings.append(f"after {last['type']}")
        opened = {event["id"] for event in log if event["type"] == "request_opened"}
        assert opened - self._offered <= {request["id"] for request in self._local.pending()}
        self._assert_no_survivor()

    def _assert_no_survivor(self):
        def survivors():
            orphans = [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(self._cli.work)]
            return [p for p in {*self._descendants, *orphans} if p.is_running() and is_running(p.pid)]

        try:
            eventually(lambda: not survivors(), seconds=10)
        except AssertionError:
            left = {process: process.cmdline() for process in survivors()}
            for process in left:
                process.kill()
            raise AssertionError(f"these survived: {left}") from None

    def _see(self, frame):
        if not self._is_up:
            self._is_up, self._start_up = True, time.monotonic() - self._born
        if "number" in frame:
            self.conversation = frame["conversation"]
            self.shown.append(frame)
            if frame["number"] <= self._last:
                return
            self._last = frame["number"]
            if frame["type"] == "assistant_message":
                self._pieces = []
        elif frame["type"] == "delta" and frame["stream"] == "text":
            self._pieces = [*([] if frame["replace"] else self._pieces), (time.monotonic(), frame["text"])]
            if len(self._pieces) % PIECES_A_MOMENT:
                return
        else:
            return
        self._moments += MOMENTS_A_CHANGE if frame["type"] == "tool_started" else 1
        if self._kill_at and self._moments >= self._kill_at[0] and not self._timer:
            del self._kill_at[0]
            self._arm(self._chance.random() * SECONDS.get(frame["type"], USUAL_SECONDS))

    def _send(self, post):
        text, later = self._unsent.pop(0)
        self.sent.append(text)
        post(f"/conversations/{self.conversation}/messages", {"text": text, "later": later})
        self.acknowledged.append(text)

    def _answer(self, request, post):
        self._offered.add(id := request["id"])
        post(id, {"accept": True, "text": f"answer {id}" if request["request"]["kind"] == "question" else ""})
        self.answered.append(id)

    def _is_over(self):
        """Going by the log, once everything in it has been shown."""
        log = self.log()
        queued = {event["number"] for event in log if event["type"] == "message_queued"}
        ended = [event for event in log if event["type"] in ("run_started", "run_ended")][-1]
        assert ended.get("status", "done") == "done", ended
        return ended["type"] == "run_ended" and queued <= {event.get("queued") for event in log}

    def through_commands(self):
        """`deskhand run`, then `deskhand resume`. Messages are typed while the run waits."""
        while self.conversation is None or not self._is_over():
            arguments = ("resume", self.conversation) if self.conversation else ("run", "Do the task")
            with self._life(*arguments) as process:
                for line in process.stdout:
                    if line.endswith("\n"):
                        self._see(json.loads(line))
            for request in self._local.pending():
                for _ in self._unsent[:2]:
                    self._send(lambda path, body: self._local.call("POST", path, body))
                self._local.wait(self._local.runs.holdings.settle())
                self._answer(request, lambda id, answer: self._local.answer(id, answer, proceed=False))
                self._local.wait(self._local.runs.holdings.settle())

    def through_a_backend(self):
        """Nobody asks it to resume."""
        send_at = sorted(self._chance.sample(range(5, MOMENTS - 20), len(self._unsent)))
        while self.conversation is None or not self._is_over():
            with self._life("serve", "--exit-with-stdin", DESKHAND_TOKEN=Server.token) as process:
                try:
                    if line := process.stdout.readline():
                        self._attend(json.loads(line)["url"], send_at)
                except (httpx2.TransportError, WebSocketException, ConnectionError, EOFError):
                    if self._killed_at is None:
                        raise

    def _attend(self, url, send_at):
        headers = {"Authorization": f"Bearer {Server.token}"}
        with (
            httpx2.Client(base_url=f"{url}/api", headers=headers, timeout=30, verify=False) as http,
            connect(f"{url.replace('http', 'ws')}/ws", additional_headers=headers) as socket,
        ):

            def post(path, body):
                return http.post(path, json=body).raise_for_status()

            def answer_what_waits():
                for request in http.get("/requests").json():
                    self._answer(request, lambda id, answer: post(f"/requests/{id}/answer", answer))

            if self.conversation is None:
                started = post("/runs", {"prompt": "Do the task", "workspace": str(self._cli.work)})
                self.conversation = started.json()["conversation"]
            socket.send(
                json.dumps({"type": "subscribe", "conversation": self.conversation, "after": self._last})
            )
            answer_what_waits()
            while True:
                self._see(frame := json.loads(socket.recv(timeout=30)))
                if frame["type"] == "request_opened" and not (self._timer and self._chance.random() < 0.5):
                    answer_what_waits()
                elif frame["type"] == "run_ended" and self._is_over():
                    return
                elif send_at and self._moments >= send_at[0]:
                    del send_at[0]
                    self._send(post)
