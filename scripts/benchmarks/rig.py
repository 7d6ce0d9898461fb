"""A scratch home and workspace, with the real `deskhand` pointed at the instant model."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import httpx2
import psutil

from benchmarks.model import Model

Row = tuple[str, float, str]
DESKHAND = str(Path(sys.executable).with_name("deskhand"))
TOKEN = "bench"


def milliseconds(action: Callable[[], object], times: int = 5) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return (time.perf_counter() - start) * 1000

    return median(once() for _ in range(times))


class Backend:
    def __init__(self, process: psutil.Process, http: httpx2.Client) -> None:
        self.process = process
        self.http = http

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def get(self, path: str) -> Any:
        return self.http.get(f"/api{path}").raise_for_status().json()

    def post(self, path: str, **body: object) -> Any:
        response = self.http.post(f"/api{path}", json=body).raise_for_status()
        return response.json() if response.content else None


class Rig(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.program = DESKHAND
        self.work = folder / "work"
        self.work.mkdir()
        self.model = self.enter_context(Model())
        threading.Thread(target=self.model.serve_forever, daemon=True).start()
        self.callback(self.model.shutdown)
        self.environment = {name: value for name, value in os.environ.items() if "DESKHAND" not in name} | {
            "DESKHAND_HOME": str(folder / "home"),
            "DESKHAND_MODEL": "openai/instant",
            "DESKHAND_TOKEN": TOKEN,
            "OPENAI_API_KEY": "none",
            "OPENAI_BASE_URL": f"http://127.0.0.1:{self.model.server_port}/v1",
        }
        self.command("list")

    def command(self, *arguments: str) -> str:
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.work,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            sys.exit(f"deskhand {arguments[0]} failed: {done.stderr[-500:]}")
        return done.stdout

    def run(self, *script: bytes, options: tuple[str, ...] = ()) -> str:
        self.model.play(*script)
        return self.command("run", "Go", "--max-steps", "100000", *options)

    def first_request_ms(self, *options: str, times: int = 7) -> float:
        def once() -> float:
            start = time.perf_counter()
            self.run(options=options)
            return (self.model.asked[0] - start) * 1000

        return median(once() for _ in range(times))

    def chromium_command(self, script: str, *arguments: str) -> list[str]:
        return ["node", str(Path(__file__).with_name(script)), self.command("link").split()[-1], *arguments]

    def in_chromium(self, script: str, *arguments: str) -> Any:
        """What the script reports of the backend that is serving, or None without Chromium."""
        done = subprocess.run(self.chromium_command(script, *arguments), stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout or "null")

    @contextmanager
    def serving(self) -> Iterator[Backend]:
        command = [self.program, "serve", "--json", "--exit-with-stdin"]
        with subprocess.Popen(
            command, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as child:
            assert child.stdout
            url, headers = json.loads(child.stdout.readline())["url"], {"Authorization": f"Bearer {TOKEN}"}
            with httpx2.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as http:
                yield Backend(psutil.Process(child.pid), http)
