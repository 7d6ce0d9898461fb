"""Finding the skills in a folder. Only files that have changed are read again."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deskhand import __version__
from deskhand.base.beneath import open_beneath
from deskhand.base.files import write_resolved
from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.features.skills.reading import MOST_KB, Header, NoSkill, decoded, parse, slug
from deskhand.guard.sensitive import credential_root
from deskhand.guard.workspace import within

MAIN = "SKILL.md"
MOST_SKILLS = 5000
SKIPPED = ("node_modules", "__pycache__", "readme.md")


@dataclass(frozen=True)
class Skill:
    """`path` is its main file, without a link in it. One that is `alone` has no folder of its own."""

    path: str
    alone: bool
    header: Header
    fault: tuple[str, str] | None = None

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def top(self) -> Path:
        """Its folder, or the file if that is all of it."""
        return Path(self.path) if self.alone else Path(self.path).parent

    def text(self) -> str:
        return decoded(read(Path(self.path), MOST_KB * 1024 + 1))


def read(path: Path, most: int) -> bytes:
    try:
        with open(open_beneath(path), "rb") as file:
            return file.read(most) or b""
    except OSError as error:
        raise Problem(
            f"{path.name} cannot be read ({error.strerror}); make it an ordinary file that you can read.",
            f"无法读取 {path.name}（{error.strerror}），请确保它是可读的普通文件。",
        ) from error


def find(root: Path, bounds: Path, *, depth: int = 2, index: Path | None = None) -> list[Skill]:
    """Links lead nowhere outside `bounds`. `index` is a file in which to remember what was read."""
    real = os.path.realpath(root)
    if not (within(real, str(bounds)) and os.path.isdir(real)):
        return []
    before, now = _recalled(index), {}
    skills = []
    for path, alone in itertools.islice(_candidates(real, str(bounds), depth, loose=True), MOST_SKILLS):
        with contextlib.suppress(OSError):
            status = os.lstat(path)
            stamp = f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"
            known = before.get(path)
            now[path] = known = known if known and known[0] == stamp else [stamp, *_examined(path, alone)]
            if known[1]:
                skills.append(Skill(path, alone, Header(**known[1]), known[2] and tuple(known[2])))
    if index and now != before:
        with contextlib.suppress(OSError):
            write_resolved(index, json.dumps({__version__: now}).encode())
    return skills


def main_file(folder: str) -> str | None:
    for name in (MAIN, "skill.md", "Skill.md", "SKILL.MD"):
        if os.path.lexists(path := os.path.join(folder, name)):
            return path
    return None


def examine(path: str) -> Skill:
    header, fault = _examined(path, alone=False)
    return Skill(path, False, Header(**header), fault)


def _candidates(folder: str, bounds: str, depth: int, *, loose: bool) -> Iterator[tuple[str, bool]]:
    try:
        items = sorted(itertools.islice(os.scandir(folder), 2 * MOST_SKILLS), key=lambda item: item.name)
    except OSError:
        return
    for item in items:
        name, path = item.name, item.path
        # Only a source is searched deeply enough to find `.claude/skills` and its like.
        if name.lower() in SKIPPED or (name[0] == "." and depth <= 2) or storable(name) != name:
            continue
        if item.is_symlink():
            path = os.path.realpath(path)
            if not within(path, bounds) or credential_root(path) or not os.path.isdir(path):
                if main_file(path) or name.lower().endswith(".md"):
                    yield item.path, True
                continue
        if not item.is_dir():
            if loose and name.lower().endswith(".md"):
                yield path, True
        elif main := main_file(path):
            yield main, False
        elif depth > 1:
            yield from _candidates(path, bounds, depth - 1, loose=name == "skills")


def _examined(path: str, alone: bool) -> tuple[dict[str, Any], tuple[str, str] | None]:
    """No header at all for a loose file that is something else."""
    name = Path(path).stem if alone else Path(path).parent.name
    try:
        if os.path.islink(path):
            raise Problem(
                "It is a link, which Deskhand does not follow there; put a copy in its place.",
                "它是一个链接，Deskhand 不会跟随，请改为放入副本。",
            )
        return vars(parse(Skill(path, alone, Header(name)).text(), name, alone=alone)[0]), None
    except Problem as problem:
        if alone and isinstance(problem, NoSkill):
            return {}, None
        return vars(Header(slug(name) or "skill")), (problem.en, problem.zh)


def _recalled(index: Path | None) -> dict[str, Any]:
    try:
        return dict(json.loads(index.read_bytes())[__version__]) if index else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}
