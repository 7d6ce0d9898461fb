"""What differs between HEAD, the index and the working tree, and moving changes between them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from deskhand.base.diffs import PATCH_CHARACTERS
from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.features.git.process import Done
from deskhand.features.git.runner import Git
from deskhand.guard.checkpoints.names import real, spelled
from deskhand.protocol.effects import Diff
from deskhand.protocol.git import GitChange, GitChangeKind

KINDS: dict[str, GitChangeKind] = {"A": "added", "C": "added", "D": "deleted", "R": "renamed"}
# How many fields come before the path, in each kind of entry of `git status --porcelain=v2`.
FIELDS = {"1": 8, "2": 9, "u": 10, "?": 1}
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/")
# Windows allows a command line 32,000 characters.
BATCH_CHARACTERS = 24_000
MARKER = "^(<{7,}|>{7,}) "
UNSIGNED = "It is not signed, because git runs without your signing key."


@dataclass
class Changes:
    """Paths are relative to the top. An untracked one that ends in a slash is a repository of its own."""

    branch: str | None = None
    head: str | None = None
    behind: int = 0
    staged: list[GitChange] = field(default_factory=list)
    unstaged: list[GitChange] = field(default_factory=list)

    def note(self, header: str) -> None:
        _, name, value = header.split(" ", 2)
        if name == "branch.oid" and value != "(initial)":
            self.head = value
        elif name == "branch.head" and value != "(detached)":
            self.branch = storable(value)
        elif name == "branch.ab":
            self.behind = int(value.rpartition("-")[2])


async def read_changes(git: Git, paths: Sequence[str] = (), whole: str = ":/") -> Changes:
    options = ("--porcelain=v2", "-z", "--branch", "--untracked-files=all", "--ignore-submodules=dirty")
    done = await git.read("status", *options, *git.pathspecs(paths, whole))
    if done.cut:
        raise Problem(
            "Too many files have changed to list; add generated folders to .gitignore.",
            "改动的文件太多，无法列出，请将生成的文件夹加入 .gitignore。",
        )
    # Warnings come before the first header.
    entries, found = iter(done.output[done.output.find("# branch.oid") :].split("\0")[:-1]), Changes()
    for entry in entries:
        if entry[0] == "#":
            found.note(entry)
        elif (mark := entry[0]) in FIELDS:
            path = spelled(entry.split(" ", FIELDS[mark])[-1])
            source = spelled(next(entries)) if mark == "2" else None
            if mark in "u?":
                found.unstaged.append(GitChange(path=path, kind="conflict" if mark == "u" else "untracked"))
                continue
            for letter, side in zip(entry[2:4], (found.staged, found.unstaged), strict=True):
                if letter != ".":
                    kind = KINDS.get(letter, "modified")
                    side.append(GitChange(path=path, kind=kind, source=source if letter == "R" else None))
    return found


def _batches(changes: Sequence[GitChange]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for path in (real(name) for change in changes for name in (change.source, change.path) if name):
        if (size := size + len(path) + 14) > BATCH_CHARACTERS:
            yield batch
            batch, size = [], len(path)
        batch.append(path)
    if batch:
        yield batch


async def _apply(git: Git, changes: Sequence[GitChange], *command: str) -> None:
    at_top = replace(git, folder=git.repository.top)
    for batch in _batches(changes):
        await at_top.change("--literal-pathspecs", *command, "--", *batch, hooks=False)


async def _refuse_markers(git: Git, changes: Sequence[GitChange], *where: str) -> None:
    at_top = replace(git, folder=git.repository.top)
    for batch in _batches(changes):
        search = ("grep", "-lzIE", "--no-color", *where, MARKER)
        done = await at_top.probe("--literal-pathspecs", *search, "--", *batch)
        if marked := [storable(path) for path in batch if f"\0{path}\0" in f"\0{done.output}"]:
            raise Problem(
                f"{marked[0]} still has conflict markers; keep the lines that you want, "
                "remove the <<<<<<<, ======= and >>>>>>> lines, then stage it.",
                f"{marked[0]} 中仍有冲突标记，请保留需要的内容，"
                "删除 <<<<<<<、======= 和 >>>>>>> 所在的行后再暂存。",
            )


async def _resolved(git: Git) -> list[GitChange]:
    """What is staged of the files that conflicted in the merge under way, whoever staged it."""
    if not (git.repository.own / "MERGE_HEAD").exists():
        return []
    done = await git.read("ls-files", "-z", "--resolve-undo", "--full-name", *git.pathspecs())
    paths = {spelled(entry.partition("\t")[2]) for entry in done.output.split("\0")}
    return [change for change in (await read_changes(git)).staged if change.path in paths]


async def stage(git: Git, changes: Sequence[GitChange]) -> None:
    """Leaves out a nested repository: once tracked, its settings would count in the user's `git status`."""
    files = [change for change in changes if not change.path.endswith("/")]
    await _refuse_markers(git, [change for change in files if change.kind == "conflict"])
    await _apply(git, files, "update-index", "--add", "--remove", "--replace")


async def unstage(git: Git, changes: Sequence[GitChange]) -> None:
    await _apply(git, changes, "reset", "-q")


async def discard(git: Git, changes: Sequence[GitChange]) -> None:
    """Back to what is staged. A file that git has never stored is deleted, and a conflict is left."""
    new = [change for change in changes if change.kind in ("untracked", "added")]
    await unstage(git, [change for change in new if change.kind == "added"])
    await _apply(git, new, "clean", "-fq")
    edited = [change for change in changes if change.kind in ("modified", "deleted")]
    await _apply(git, edited, "restore", "--worktree")


async def commit(git: Git, message: str | None, paths: Sequence[str] = (), *, amend: bool = False) -> str:
    """With `paths`, whatever else is staged stays out of the commit, and stays staged."""
    git.config.check_identity()
    options = [f"--message={message}" if message else "--no-edit", *(["--amend"] * amend)]
    unstaged = (await read_changes(git, paths)).unstaged if paths else []
    await _refuse_markers(git, [change for change in unstaged if change.kind == "conflict"])
    await _refuse_markers(git, await _resolved(git), "--cached")
    new = [change for change in unstaged if change.kind == "untracked"]
    await stage(git, new)
    try:
        done = await git.change("commit", *options, *(["--only", *git.pathspecs(paths)] if paths else []))
    except Problem:
        await unstage(git, new)
        raise
    return done.text + f"\n{UNSIGNED}" * git.config.is_on("commit.gpgsign")


def as_diff(path: str, done: Done) -> Diff | None:
    """None for a binary file."""
    head, mark, hunks = f"\n{done.text}".partition("\n@@ ")
    if "\nBinary files " in head:
        return None
    lines = [line.rstrip("\r") for line in (mark[1:] + hunks).split("\n") if line[:1] in ("@", " ", "+", "-")]
    patch, marks = "\n".join(lines), [line[0] for line in lines]
    cut = done.cut or len(patch) > PATCH_CHARACTERS
    return Diff(
        path=path, patch=patch[:PATCH_CHARACTERS], added=marks.count("+"), removed=marks.count("-"), cut=cut
    )


async def diff_of(git: Git, change: GitChange, *options: str) -> Diff | None:
    at_top, names = replace(git, folder=git.repository.top), next(_batches([change]))
    if change.kind == "untracked":
        done = await at_top.probe("diff", *PLAIN_DIFF, "--no-index", "--", os.devnull, f"./{names[0]}")
        return None if change.path.endswith("/") else as_diff(change.path, done)
    against = ["HEAD"] if change.kind == "conflict" else options
    return as_diff(change.path, await at_top.read("diff", *PLAIN_DIFF, "-M", *against, *git.pathspecs(names)))
