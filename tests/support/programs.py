"""The real `deskhand` command and server, as child processes, and the counterparts that tests need."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import psutil
import pytest
from websockets.sync.client import connect

from support.desk import Transcript

ROOT = Path(__file__).parents[2]
DESKHAND = [sys.executable, "-m", "deskhand"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")


def need(available, what):
    if not available:
        (pytest.fail if os.environ.get("DESKHAND_TEST_REQUIRE_ALL") else pytest.skip)(f"needs {what}")


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def pids_in(path, count=1):
    """Waits for a command to have written that many process ids."""

    def read():
        text = path.read_text() if path.exists() else ""
        return text.count("\n") >= count and [int(pid) for pid in text.split()]

    return eventually(read)


def lines(text):
    return Transcript(json.loads(line) for line in text.split("\n") if line)


class Cli(contextlib.ExitStack):
    def __init__(self, work, program=DESKHAND):
        super().__init__()
        self.work = work
        self.program = program

    def __call__(self, *arguments, input="", **variables):
        environment = {name: value for name, value in (os.environ | variables).items() if value is not None}
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.work,
            env=environment,
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, **variables):
        return lines(self(*arguments, "--json", **variables).stdout)

    def spawn(self, *arguments, **variables):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [*self.program, *arguments], cwd=self.work, env=os.environ | variables, encoding="utf-8", **pipes
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process


def read_until(process, wanted):
    frames = Transcript()
    for line in process.stdout:
        frames.append(json.loads(line))
        if wanted(frames[-1]):
            return frames
    raise AssertionError(f"it ended first: {process.stderr.read()}")


class Server(contextlib.ExitStack):
    token = "test-token"

    def __init__(self, cli, **variables):
        super().__init__()
        self.process = cli.spawn(
            "serve", "--json", "--exit-with-stdin", DESKHAND_TOKEN=self.token, **variables
        )
        self.url = read_until(self.process, bool)[0]["url"]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.http = self.enter_context(httpx2.Client(base_url=self.url, headers=self.headers, timeout=30))
        self.stranger = self.enter_context(httpx2.Client(base_url=self.url, timeout=30))
        self.work = cli.work

    def start(self, **request):
        response = self.http.post(
            "/api/runs", json={"prompt": "Do it", "workspace": str(self.work), **request}
        )
        assert response.status_code == 200, response.text
        return response.json()["conversation"]

    def events(self, conversation):
        return Transcript(self.http.get(f"/api/conversations/{conversation}/events?limit=5000").json())

    def wait_for(self, conversation, status):
        eventually(lambda: self.http.get(f"/api/conversations/{conversation}").json()["status"] == status)
        return self.events(conversation)

    def socket(self, headers=None):
        address = self.url.replace("http", "ws") + "/ws"
        headers = self.headers if headers is None else headers
        return Socket(self.enter_context(connect(address, additional_headers=headers, max_size=None)))


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def until(self, wanted):
        frames = Transcript()
        while not frames or not (
            frames[-1]["type"] == wanted if isinstance(wanted, str) else wanted(frames[-1])
        ):
            frames.append(json.loads(self.connection.recv(timeout=30)))
        return frames
