"""All the skills that one user has in one folder, and which of them count."""

import contextlib
import functools
import threading
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from deskhand.agent.conversations import Conversations
from deskhand.base.account import Account
from deskhand.base.files import write_atomically
from deskhand.base.problems import NotFound
from deskhand.features.skills.finding import Skill, find
from deskhand.features.skills.reading import parse, slug

if TYPE_CHECKING:
    from deskhand.protocol.skills import SkillPlace

# In order of precedence. The user's own come before these, so that no download can stand in for one.
WORKSPACE_FOLDERS = ("skills", ".agents/skills", ".claude/skills", ".opencode/skills")
SWITCHED_OFF = ".off"
_switching = threading.Lock()


@dataclass(frozen=True)
class Entry:
    skill: Skill
    place: "SkillPlace"
    enabled: bool
    shadowed: bool


@functools.cache
def built_in() -> list[Skill]:
    """Known to be UTF-8, which spares the start of every run the library that detects encodings."""
    paths = sorted(Path(__file__).resolve().with_name("built_in").glob("*.md"))
    return [Skill(str(path), True, parse(path.read_text("utf-8"), path.stem)[0]) for path in paths]


def own(account: Account) -> list[Skill]:
    return _indexed(account, account.skills, account.skills)


def _indexed(account: Account, root: Path, bounds: Path) -> list[Skill]:
    index = account.folder / "cache/skills" / f"{zlib.crc32(bytes(root)):08x}.json"
    return find(root, bounds, index=index)


def _switched_off(account: Account) -> set[str]:
    with contextlib.suppress(OSError):
        return set((account.skills / SWITCHED_OFF).read_text("utf-8", errors="replace").split())
    return set()


def switch(account: Account, name: str, *, enabled: bool) -> None:
    """By name, so that no other skill of that name takes its place."""
    with _switching:
        names = _switched_off(account) - {name} if enabled else _switched_off(account) | {name}
        write_atomically(account.skills / SWITCHED_OFF, "\n".join(sorted(names)).encode())


class Catalog:
    """As the folders are at this moment. Making one touches the disk."""

    def __init__(self, account: Account, folder: Path | None) -> None:
        found: list[tuple[Skill, SkillPlace]] = [(skill, "user") for skill in own(account)]
        if folder:
            workspace = Conversations(account).workspace("", folder)
            near = (s for name in WORKSPACE_FOLDERS for s in _indexed(account, folder / name, folder))
            found += [(skill, "workspace") for skill in near if not workspace.is_private(skill.path)]
        found += [(skill, "built_in") for skill in built_in()]
        off, taken, entries = _switched_off(account), set[str](), dict[str, Entry]()
        for skill, place in found:
            entries.setdefault(skill.path, Entry(skill, place, skill.name not in off, skill.name in taken))
            if not skill.fault:
                taken.add(skill.name)
        self.entries = list(entries.values())
        self.usable = [e for e in self.entries if e.enabled and not e.shadowed and not e.skill.fault]
        self.for_model = [entry for entry in self.usable if entry.skill.header.for_model]

    def get(self, name: str, path: str = "") -> Entry:
        """The first of that name, whether or not it can be used."""
        name = slug(name)
        for entry in self.entries:
            if entry.skill.name == name and path in ("", entry.skill.path):
                return entry
        raise NotFound(
            f"There is no skill {name}; `deskhand skill list` shows those that exist.",
            f"技能 {name} 不存在，可用 `deskhand skill list` 查看已有技能。",
        )
