import asyncio
import itertools
import subprocess
from contextlib import closing

import pytest

from deskhand.agent.net_changes import net
from deskhand.base.account import Installation
from deskhand.guard.checkpoints.service import Checkpoints, StepId

CALLS = itertools.count()


class Keeper:
    """One process's checkpoints, called as the pipeline calls them."""

    def __init__(self, home, work, wait):
        self.installation = Installation(home)
        self.checkpoints = Checkpoints(self.installation.account())
        self.folder = self.installation.account().folder / "checkpoints"
        self.work = work
        self.wait = wait
        self.events = []

    def begin(self, *paths, run="run", conversation="talk"):
        step = StepId(conversation, run, str(next(CALLS)))
        given = [self.work / path for path in paths or (".",)]
        self.survey = self.wait(self.checkpoints.begin(step, self.work, given))
        return step

    def finish(self, step):
        event = self.wait(self.checkpoints.finish(step))
        self.wait(self.checkpoints.forget(step))
        if event:
            self.events.append(type(event).model_validate_json(event.model_dump_json()))
        return event

    def step(self, command, *paths, **names):
        step = self.begin(*paths, **names)
        subprocess.run(["sh", "-ec", command], cwd=self.work, check=True)
        return self.finish(step)

    def changes(self, run="run"):
        return net(change for event in self.events if event.run == run for change in event.changes)

    def changed(self, run="run"):
        return sorted(map(self.name, self.changes(run)))

    def name(self, path):
        return str(path).removeprefix(f"{self.work}/")

    def reasons(self, uncovered):
        return {self.name(item.path): item.reason.en for item in uncovered}

    def standing(self, run="run"):
        return self.wait(self.checkpoints.standing(run, self.changes(run)))

    def restore(self, direction, run="run", confirmed=False):
        changes = self.changes(run)
        return self.wait(self.checkpoints.restore(run, changes, direction, changes, confirmed=confirmed))

    def undo(self, run="run", confirmed=False):
        return self.restore("undo", run, confirmed)

    def redo(self, run="run"):
        return self.restore("redo", run)

    def size(self):
        self.wait(self.checkpoints.close())
        return sum(path.stat().st_blocks * 512 for path in self.folder.rglob("*") if path.is_file())

    def close(self):
        self.wait(self.checkpoints.close())
        self.installation.close()


@pytest.fixture
def keeper(home, work):
    with asyncio.Runner() as runner, closing(Keeper(home, work, runner.run)) as keeper:
        yield keeper


@pytest.fixture
def other(home, work, keeper):
    """Another process, as far as the store can tell."""
    with closing(Keeper(home, work, keeper.wait)) as other:
        yield other
