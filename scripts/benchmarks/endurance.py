"""A run of 2,000 steps in a window of 32,000 tokens, and going on after a kill or a failed command."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import mean, median

import psutil

from benchmarks.model import calls, says
from benchmarks.rig import DESKHAND, Rig, Row

STEPS = 2000
WINDOW = 32_000
# Each holds several compactions. The first steps are left out, since they load what is used.
EARLY, LATE = slice(100, 400), slice(STEPS - 300, STEPS)
KILLS = 5
TEXT = "river stone cloud paper light\n" * 68


def _step(number: int) -> bytes:
    """What is written cannot be trimmed from the context, so summaries are needed too."""
    if number % 20 == 9:
        return calls("shell", command=f"echo {number} >>log.txt")
    if number % 10 == 4:
        return calls("write_file", path=f"out-{number % 50}.txt", content=f"{number}\n{TEXT}")
    return calls("read_file", path="a.txt")


class _Model(ThreadingHTTPServer):
    """Plays `steps` steps and then goes silent. Summaries and decisions count towards the next step."""

    daemon_threads = True

    def __init__(self, steps: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.steps = steps
        self.process: psutil.Process | None = None
        self.stalled = threading.Event()
        self.asked: list[float] = []
        self.answered: list[float] = []
        self.megabytes: list[float] = []
        self.largest = 0

    def reply(self, request: bytes) -> bytes | None:
        if b'"tools":' not in request:
            return says('{"answer": {"items": []}}')
        self.asked.append(time.perf_counter())
        if len(self.answered) == self.steps or self.process is None:
            self.stalled.set()
            return None
        self.largest = max(self.largest, len(request))
        self.megabytes.append(self.process.memory_info().rss / 2**20)
        body = _step(len(self.answered))
        self.answered.append(time.perf_counter())
        return body


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Model

    def do_POST(self) -> None:
        if body := self.server.reply(self.rfile.read(int(self.headers["Content-Length"]))):
            head = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nContent-Length: %d\r\n\r\n"
            self.wfile.write(head % len(body) + body)

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


def _until_killed(rig: Rig, model: _Model, *arguments: str) -> float:
    """Kills the command at the request that gets no reply, and gives the milliseconds until that."""
    variables = {
        "OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1",
        "DESKHAND_CONTEXT_WINDOW": str(WINDOW),
    }
    model.stalled.clear()
    start, nowhere = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(
        [DESKHAND, *arguments], cwd=rig.work, env=rig.environment | variables, stdout=nowhere, stderr=nowhere
    ) as child:
        model.process = psutil.Process(child.pid)
        while not model.stalled.wait(0.1):
            if child.poll() is not None:
                sys.exit(f"deskhand {arguments[0]} ended after {len(model.answered)} steps")
        child.kill()
    return (model.asked[-1] - start) * 1000


def _long_run(rig: Rig, steps: int) -> _Model:
    model = rig.enter_context(_Model(steps))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    rig.callback(model.shutdown)
    _until_killed(rig, model, "run", "Go", "--mode", "auto", "--max-steps", str(2 * STEPS))
    return model


def _restarts(rig: Rig, model: _Model) -> Iterator[Row]:
    conversation = rig.command("list").split()[0]
    for arguments in (("resume", conversation), ("serve", "--port", "0")):
        taken = median(_until_killed(rig, model, *arguments) for _ in range(KILLS))
        yield f"`deskhand {arguments[0]}` to the next request, killed at step {model.steps:,}", taken, "ms"
    rig.command("stop", conversation)


def _diagnoses(rig: Rig) -> Iterator[Row]:
    told = rig.run(*(calls("shell", command=f"pyton3 {n}") for n in range(7)), options=("--json",))
    assert "[Diagnosis: " in told
    yield "`shell`, a misspelt program, with its diagnosis", median(rig.model.gaps_ms), "ms"


def measure(rig: Rig) -> Iterator[Row]:
    yield from _diagnoses(rig)
    (rig.work / "a.txt").write_text(TEXT)
    yield from _restarts(rig, _long_run(rig, 20))
    model = _long_run(rig, STEPS)
    gaps = [
        (asked - answered) * 1000 for answered, asked in zip(model.answered, model.asked[1:], strict=True)
    ]
    for part in (EARLY, LATE):
        steps = f"steps {part.start:,} to {part.stop:,}, {WINDOW:,}-token window"
        yield f"Time per step, median, {steps}", median(gaps[part]), "ms"
        yield f"Time per step, mean with commands and compactions, {steps}", mean(gaps[part]), "ms"
        yield f"Memory, {steps}", max(model.megabytes[part]), "MB"
    yield f"Largest request in {STEPS:,} steps", model.largest, "bytes"
    yield from _restarts(rig, model)
