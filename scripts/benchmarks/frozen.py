"""The frozen backend: its size, its start, its Python, and standing idle. Needs `npm run freeze` first."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from benchmarks.model import calls
from benchmarks.rig import Backend, Rig, Row
from benchmarks.runs import IDLE_SECONDS, start_backend

FOLDER = Path(__file__).parents[2] / "dist" / "backend"


def _python_ms(rig: Rig, code: str) -> float:
    rig.run(*[calls("python", code=code)] * 7)
    return median(rig.model.gaps_ms[1:])


def _idle(backend: Backend, name: str) -> Iterator[Row]:
    time.sleep(IDLE_SECONDS / 2)
    before = backend.cpu_seconds
    time.sleep(IDLE_SECONDS * 2)
    yield f"{name}, CPU", (backend.cpu_seconds - before) / (IDLE_SECONDS * 2) * 100, "% of a core"
    yield f"{name}, memory", backend.process.memory_info().rss / 2**20, "MB"


def measure(rig: Rig) -> Iterator[Row]:
    if not (FOLDER / "build.json").exists():
        print("Skipping the frozen backend: run `npm run freeze` first.", file=sys.stderr)
        return
    rig.program = str(FOLDER / "deskhand")
    yield "Frozen backend, size", sum(file.lstat().st_size for file in FOLDER.rglob("*")) / 2**20, "MB"
    yield "Frozen `serve` to its first answer", median(start_backend(rig) for _ in range(5)), "ms"
    yield "Frozen `run` to its first request, cold", rig.first_request_ms(), "ms"
    with rig.serving() as backend:
        yield "Frozen `python` tool, sandboxed", _python_ms(rig, "print(1)"), "ms"
        yield "The same, making a Word document", _python_ms(rig, "import docx; docx.Document()"), "ms"
        yield from _idle(backend, "Frozen backend idle after runs")
        rig.model.play()
        conversation = backend.post("/runs", prompt="Go", workspace=str(rig.work))["conversation"]
        address = str(backend.http.base_url.copy_with(scheme="ws", path="/ws"))
        headers = {"Authorization": backend.http.headers["Authorization"]}
        with connect(address, additional_headers=headers, proxy=None) as socket:
            watched = {"conversation": conversation, "folders": ["."]}
            socket.send(
                json.dumps({"type": "live_open", "key": "f", "view": "folder", "parameters": watched})
            )
            while json.loads(socket.recv(timeout=30))["type"] != "live_data":
                pass
            yield from _idle(backend, "Frozen backend idle, watching a folder")
