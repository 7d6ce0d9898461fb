"""Skills and their files as people are shown them."""

import contextlib
import itertools
from pathlib import Path

from deskhand.base import packages
from deskhand.base.limits import FILES
from deskhand.base.problems import NotFound, Problem
from deskhand.base.text import Text, storable
from deskhand.features.skills.catalog import Entry
from deskhand.features.skills.finding import Skill, read
from deskhand.features.skills.service import version
from deskhand.protocol.shape import Words
from deskhand.protocol.skills import SkillDetail, SkillFile, SkillFileText, SkillInfo

SHOWN_BYTES = 2**20


def description(skill: Skill) -> Words:
    return Words(en=skill.header.description, zh=skill.header.chinese or skill.header.description)


def fault(skill: Skill) -> Words | None:
    return Words(en=skill.fault[0], zh=skill.fault[1]) if skill.fault else None


def info(entry: Entry) -> SkillInfo:
    skill, header = entry.skill, entry.skill.header
    return SkillInfo(
        name=skill.name,
        description=description(skill),
        place=entry.place,
        path=skill.path,
        triggers=header.triggers,
        enabled=entry.enabled,
        shadowed=entry.shadowed,
        for_model=header.for_model,
        for_user=header.for_user,
        fault=fault(skill),
    )


def files(skill: Skill, top: Path) -> list[SkillFile]:
    """The main one first, and all named from `top`."""
    main = Path(skill.path)
    sizes = {main: main.lstat().st_size}
    with contextlib.suppress(OSError):
        for entry in () if skill.alone else itertools.islice(packages.entries(skill.top), FILES):
            sizes[skill.top / entry.name] = entry.size
    return [SkillFile(path=storable(p.relative_to(top).as_posix()), size=size) for p, size in sizes.items()]


def detail(entry: Entry) -> SkillDetail:
    skill, text = entry.skill, ""
    with contextlib.suppress(Problem):  # its fault says why
        text = skill.text()
    listed = files(skill, Path(skill.path).parent)
    return SkillDetail(skill=info(entry), text=text, version=version(text), files=listed)


def file_text(top: Path, name: str, listed: list[str]) -> SkillFileText:
    if name not in listed:
        raise NotFound("The skill has no such file; open it again.", "此技能没有该文件，请重新打开。")
    data = read(top / name, SHOWN_BYTES + 1)
    cut = len(data) > SHOWN_BYTES
    text = Text.decode(data[: data.rfind(b"\n") + 1] or data if cut else data)
    return SkillFileText(text=text.content if text else None, cut=cut)
