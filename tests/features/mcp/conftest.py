import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

import pytest

from deskhand.features.mcp.pool import Pool
from support.programs import ROOT, eventually, need

REFERENCE = ROOT / "node_modules" / "@modelcontextprotocol"


class Small:
    """One small_server.py, and what it has noted."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def entry(self, *flags, **more):
        script = Path(__file__).with_name("small_server.py")
        return {"command": sys.executable, "args": ["-S", str(script), str(self.folder), *flags], **more}

    def noted(self, name):
        file = self.folder / name
        return [json.loads(line) for line in file.read_text().split("\n")[:-1]] if file.exists() else []

    def sent(self, method):
        return [message["params"] for message in self.noted("received") if message.get("method") == method]

    def offer(self, *tools):
        (self.folder / "tools.json").write_text(json.dumps(tools))


class Servers:
    def __init__(self, desk):
        self.desk = desk
        self.file = desk.local.account.folder / "mcp.json"

    def __call__(self, method, path="", body=None, **query):
        query = urlencode({"workspace": self.desk.work, **query})
        return self.desk.local.call(method, f"/mcp/servers{path}?{query}", body)

    def write(self, file=None, **entries):
        file = file or self.file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"mcpServers": entries}))

    def get(self, id):
        return next(server for server in self("GET")["servers"] if server["id"] == id)

    def approve(self, name):
        id = f"workspace.{name}"
        return self("POST", f"/{id}/approve", {"digest": self.get(id)["digest"]})

    def end_all(self):
        self.desk.local.wait(self.desk.local.runs.services.get(Pool).close())

    def eventually(self, condition):
        """Deskhand's loop turns only while it is being called."""
        return eventually(lambda: self.desk.local.wait(asyncio.sleep(0.02)) or condition())


@pytest.fixture
def servers(desk):
    return Servers(desk)


@pytest.fixture
def small(tmp_path):
    return Small(tmp_path / "small")


@pytest.fixture
def other(tmp_path):
    return Small(tmp_path / "other")


@pytest.fixture
def reference():
    need(shutil.which("node") and REFERENCE.exists(), "Node and `npm ci`")
    return lambda name, *args: {
        "command": "node",
        "args": [str(REFERENCE / f"server-{name}" / "dist" / "index.js"), *map(str, args)],
    }


@pytest.fixture
def listening(reference):
    """Starts the reference server on a port, and gives the process and the port."""

    def start(transport, port=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = port or probe.getsockname()[1]
        # It answers on every interface and has a tool that tells its variables.
        variables = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        argv = ["node", *reference("everything", transport)["args"]]
        process = stack.enter_context(
            subprocess.Popen(
                argv, env=variables | {"PORT": str(port)}, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
        )
        stack.callback(process.kill)
        assert any(str(port).encode() in line for line in process.stderr)
        return process, port

    with ExitStack() as stack:
        yield start
