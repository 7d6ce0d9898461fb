"""What a run costs around the model."""

import json
import time
from collections.abc import Iterator
from statistics import median

from websockets.sync.client import connect

from benchmarks.model import calls, says
from benchmarks.rig import Backend, Rig, Row, milliseconds

IDLE_SECONDS = 10


def _steps(rig: Rig, where: str) -> Iterator[Row]:
    rig.run(*[calls("read_file", path="a.txt")] * 200)
    yield f"Step overhead, early, {where}", median(rig.model.gaps_ms[:20]), "ms"
    yield f"Step overhead at step 200, {where}", median(rig.model.gaps_ms[-20:]), "ms"


def _over_the_socket(rig: Rig, backend: Backend) -> Iterator[Row]:
    address = str(backend.http.base_url.copy_with(scheme="ws", path="/ws"))
    headers = {"Authorization": backend.http.headers["Authorization"]}
    with connect(address, additional_headers=headers, proxy=None, max_size=None) as socket:

        def until(kind: str, **command: object) -> dict[str, dict[str, str]]:
            socket.send(json.dumps(command))
            while True:
                frame = json.loads(socket.recv())
                if frame["type"] == kind and (kind != "reply" or frame["run"]):
                    return dict(frame)

        def run(reply: bytes, awaited: str) -> str:
            rig.model.play(reply)
            started = until("reply", type="send", prompt="Go", workspace=str(rig.work), mode="auto")
            until(awaited, type="subscribe", conversation=started["run"]["conversation"])
            return started["run"]["conversation"]

        def stop_ms() -> float:
            conversation = run(calls("shell", command="echo started; sleep 60"), "delta")
            return milliseconds(lambda: until("run_ended", type="stop", conversation=conversation), times=1)

        long_answer = says("word ", 20_000)
        yield "Send to a short answer, WebSocket", milliseconds(lambda: run(says(), "run_ended")), "ms"
        yield (
            "Send to a 20,000-chunk answer, WebSocket",
            milliseconds(lambda: run(long_answer, "run_ended")),
            "ms",
        )
        yield "Stop a running command, WebSocket", median(stop_ms() for _ in range(5)), "ms"


def start_backend(rig: Rig) -> float:
    start = time.perf_counter()
    with rig.serving() as backend:
        backend.get("/conversations")
        return (time.perf_counter() - start) * 1000


def measure(rig: Rig) -> Iterator[Row]:
    (rig.work / "a.txt").write_text("river stone cloud paper light\n" * 68)
    yield "`deskhand run` to its first request, cold", rig.first_request_ms(), "ms"
    yield "First request", len(rig.model.last_request), "bytes"
    yield from _steps(rig, "no backend")
    yield "`deskhand serve` to its first answer", median(start_backend(rig) for _ in range(3)), "ms"
    with rig.serving() as backend:
        rig.run()
        yield "`deskhand run` to its first request, backend running", rig.first_request_ms(times=15), "ms"
        yield from _steps(rig, "backend running")
        yield from _over_the_socket(rig, backend)
        time.sleep(IDLE_SECONDS)
        before = backend.cpu_seconds
        time.sleep(IDLE_SECONDS)
        yield "Idle backend, CPU", (backend.cpu_seconds - before) / IDLE_SECONDS * 100, "% of a core"
        yield "Idle backend, memory", backend.process.memory_info().rss / 2**20, "MB"
