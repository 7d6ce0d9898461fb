"""Checkpoints and undo on 50,000 files, beside git and a bare pass over the same files."""

import asyncio
import itertools
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.rig import Rig, Row, milliseconds
from benchmarks.tools import make_tree
from deskhand.agent.net_changes import net
from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.guard.checkpoints.service import Checkpoints, StepId
from deskhand.protocol.changes import FilesChanged

FILES = 50_000
TIMES = 7


def bare_scan(folder: Path | str) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            bare_scan(entry.path)
        else:
            entry.stat(follow_symlinks=False)


def git_ms(tree: Path) -> float:
    git = ["git", "--git-dir", str(tree.with_suffix(".git")), "--work-tree", str(tree)]
    subprocess.run([*git, "init", "-q"], check=True)
    return milliseconds(lambda: subprocess.run([*git, "add", "-A"], cwd=tree, check=True), times=1)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def measure(rig: Rig) -> Iterator[Row]:
    tree, small = rig.work.resolve() / "tree", rig.work.resolve() / "small"
    make_tree(tree, FILES)
    make_tree(small, 100)
    if hasattr(os, "sync"):  # or the first to wait for the disk would pay for writing the tree
        os.sync()
    yield "A bare `scandir` and `stat` of 50,000 files of 4 KB", milliseconds(lambda: bare_scan(tree)), "ms"
    numbers = itertools.count()
    home = Home(Path(rig.environment["DESKHAND_HOME"]))
    with closing(Installation(home)) as installation, asyncio.Runner() as runner:
        account = installation.account()

        def step(workspace: Path, path: Path, edited: Path) -> tuple[float, float, FilesChanged]:
            """Each has new `Checkpoints`, so that nothing is remembered in the process."""
            checkpoints, number = Checkpoints(account), str(next(numbers))
            id = StepId("bench", number, number)
            start = time.perf_counter()
            runner.run(checkpoints.begin(id, workspace, [path]))
            before = time.perf_counter() - start
            if edited.is_dir():
                edited.rename(edited.with_name("moved"))
            else:
                edited.write_text(number)
            start = time.perf_counter()
            changed = runner.run(checkpoints.finish(id))
            runner.run(checkpoints.forget(id))
            after = time.perf_counter() - start
            runner.run(checkpoints.close())
            assert changed
            return before * 1000, after * 1000, changed

        edited = tree / "part-7" / "file-700.txt"
        yield "The first checkpoint of them", step(tree, tree, edited)[0], "ms"
        size = megabytes(account.folder)
        steps = [step(tree, tree, edited) for _ in range(TIMES)]
        yield "A later one, before a command", median(times[0] for times in steps), "ms"
        yield "A later one, after a command that changed a file", median(times[1] for times in steps), "ms"
        yield "The store after the first checkpoint", size, "MB"
        yield "Its growth with each such command", (megabytes(account.folder) - size) * 1000 / TIMES, "KB"
        for case, workspace, path, file in (
            ("a file tool", tree, edited, edited),
            ("a command among 100 files", small, small, small / "new.txt"),
        ):
            both = median(sum(step(workspace, path, file)[:2]) for _ in range(TIMES))
            yield f"Both checkpoints of {case}", both, "ms"
        make_tree(small / "many", 2000)
        changed = step(small, small, small / "many")[2]
        checkpoints, changes = Checkpoints(account), net(changed.changes)
        undoing = checkpoints.restore(changed.run, changes, "undo", changes, confirmed=False)
        yield "Undoing the move of 2,000 files", milliseconds(lambda: runner.run(undoing), times=1), "ms"
        runner.run(checkpoints.close())
    if shutil.which("git"):
        yield "`git add -A` of the 50,000 files into a fresh repository", git_ms(tree), "ms"
