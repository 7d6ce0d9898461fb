import asyncio
import os
import shutil
import sys
from dataclasses import dataclass

import pytest

from deskhand.base.account import Installation
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.service import Sandbox
from deskhand.guard.sensitive import CONFIGURATION, REPOSITORY
from deskhand.guard.workspace import Workspace
from support.programs import need


@dataclass
class Outcome:
    text: str
    code: int | None
    breach: str | None
    hints: str


class Box:
    """The sandbox service by itself, with a policy that allows the destinations in `allowed`."""

    def __init__(self, runner, installation, work):
        self.wait = runner.run
        self.installation = installation
        self.sandbox = Sandbox(installation.account())
        self.work = work
        self.allowed = set()

    def reach(self, work=None, read=(), write=None, frozen=(), hidden=(), allowed=None):
        async def permitted(destination):
            return destination.name in (self.allowed if allowed is None else allowed)

        async def unused(*_):
            return False

        work, home = work or self.work, self.installation.home.path
        usual = [work / name for name in (REPOSITORY, *CONFIGURATION)]
        workspace, write = Workspace(work, home / "files", home), [work] if write is None else write
        return Reach(workspace, read, write, [*usual, *frozen], hidden, permitted, unused, unused)

    def start(self, script, **reach):
        output = bytearray()
        argv = ["/bin/bash", "-c", script, "bash", sys.executable]
        command = self.wait(self.sandbox.start(argv, self.reach(**reach), os.environ, {}, output.extend))
        return command, output

    def run(self, script, **reach):
        """In the script, $1 is Python."""
        command, output = self.start(script, **reach)
        self.wait(command.wait())
        self.wait(command.end())
        hints = self.wait(command.hints([], failed=True))
        return Outcome(output.decode(), command.exit_code, command.breach, "\n".join(hints))

    def until(self, condition):
        async def poll():
            while not condition():
                await asyncio.sleep(0.02)

        self.wait(asyncio.wait_for(poll(), 30))


@pytest.fixture
def bubblewrap():
    need(sys.platform == "linux" and shutil.which("bwrap"), "bubblewrap, on Linux")


@pytest.fixture
def user_home(tmp_path, monkeypatch):
    (folder := tmp_path.resolve() / "user").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    monkeypatch.setenv("TERM", "dumb")
    return folder


@pytest.fixture
def box(bubblewrap, home, work, user_home):
    with asyncio.Runner() as runner:
        box = Box(runner, Installation(home), work)
        yield box
        runner.run(box.sandbox.close())
        box.installation.close()
