"""What confinement adds to a command, timed in this process so that nothing else is counted."""

import asyncio
import os
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.rig import Rig, Row, milliseconds
from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.processes import ProcessTree
from deskhand.features.shell.programs import find_shell
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.kind import Running
from deskhand.guard.sandbox.service import Sandbox
from deskhand.guard.sensitive import CONFIGURATION, REPOSITORY
from deskhand.guard.workspace import Workspace

TIMES = 50


async def _refuse(*_: object) -> bool:
    return False


async def _ignore(*_: object) -> None:
    pass


async def _command_ms(start: Callable[[], Awaitable[Running]]) -> float:
    started = time.perf_counter()
    command = await start()
    await command.wait()
    await command.end()
    assert command.exit_code == 0
    return (time.perf_counter() - started) * 1000


async def _measure(sandbox: Sandbox, home: Home, work: Path) -> list[Row]:
    started = time.perf_counter()
    if problem := await sandbox.problem(again=True):
        raise SystemExit(problem.en)
    self_test = (time.perf_counter() - started) * 1000
    (work / REPOSITORY).mkdir()
    workspace, argv = Workspace(work, home.path / "files", home.path), find_shell(os.environ).argv("exit 0")
    frozen = [work / name for name in (REPOSITORY, *CONFIGURATION)]
    reach = Reach(workspace, [], [work], frozen, [], _refuse, _refuse, _ignore)
    environment = dict(os.environ)

    async def confined() -> float:
        return await _command_ms(lambda: sandbox.start(argv, reach, environment, {}, print))

    async def unconfined() -> float:
        return await _command_ms(lambda: ProcessTree.start(argv, work, environment, print))

    first = await confined()
    pairs = [(await confined(), await unconfined()) for _ in range(TIMES)]
    return [
        ("The sandbox's self-test", self_test, "ms"),
        ("A workspace's first confined command", first, "ms"),
        ("`exit 0`, confined", median(inside for inside, _ in pairs), "ms"),
        ("`exit 0`, unconfined", median(outside for _, outside in pairs), "ms"),
        ("`exit 0`, the shell alone", milliseconds(lambda: subprocess.run(argv, check=True), TIMES), "ms"),
        ("Confined less unconfined", median(inside - outside for inside, outside in pairs), "ms"),
    ]


def measure(rig: Rig) -> Iterator[Row]:
    home = Home(Path(rig.environment["DESKHAND_HOME"]))
    installation = Installation(home)
    sandbox = Sandbox(installation.account())
    with asyncio.Runner() as runner:
        try:
            yield from runner.run(_measure(sandbox, home, rig.work.resolve()))
        finally:
            runner.run(sandbox.close())
            installation.close()
