"""The skills in a fetched source: showing them, and installing exactly what was shown."""

from pathlib import Path

from deskhand.base import packages
from deskhand.base.account import Account
from deskhand.base.files import write_resolved
from deskhand.base.packages import Package, Packages
from deskhand.base.problems import Problem
from deskhand.features.skills import showing
from deskhand.features.skills.catalog import own
from deskhand.features.skills.finding import MAIN, Skill, examine, find, main_file
from deskhand.features.skills.service import folder_for
from deskhand.protocol.shape import Words
from deskhand.protocol.skills import OfferedSkill, SkillChoice, SkillOffer

DEPTH = 8


def _skills(package: Package) -> dict[str, Skill]:
    """Repositories often hold a copy for each agent. Of those, a sound one near the top counts."""
    main = main_file(str(package.folder))
    found = [examine(main)] if main else find(package.folder, package.folder, depth=DEPTH)
    found.sort(key=lambda skill: (bool(skill.fault), len(skill.top.parts)), reverse=True)
    return dict(sorted({skill.name: skill for skill in found}.items()))


def offer(account: Account, package: Package, warning: Words | None = None) -> SkillOffer:
    if not (skills := _skills(package)):
        Packages(account).discard(package.id)
        raise Problem(
            "There is no skill in it; choose a folder, ZIP file or repository that has a SKILL.md.",
            "其中没有技能，请选择包含 SKILL.md 的文件夹、ZIP 文件或仓库。",
        )
    mine = {skill.name for skill in own(account)}
    offered = [
        OfferedSkill(
            name=name,
            description=showing.description(skill),
            fault=showing.fault(skill),
            replaces=name in mine,
            files=showing.files(skill, package.folder),
        )
        for name, skill in skills.items()
    ]
    return SkillOffer(id=package.id, digest=package.digest, warning=warning, skills=offered)


def install(account: Account, id: str, choice: SkillChoice) -> None:
    skills = _skills(Packages(account).get(id, choice.digest))
    for name in choice.names:
        if name not in skills or skills[name].fault:
            raise Problem(
                f"The source has no sound skill named {name[:64]}; choose among those that it shows.",
                f"此来源中没有名为 {name[:64]} 的可用技能，请从列出的技能中选择。",
            )
    mine = {skill.name: skill for skill in reversed(own(account))}
    for skill in map(skills.__getitem__, dict.fromkeys(choice.names)):
        old = mine.get(skill.name)
        target = old.top if old and not old.alone else folder_for(account, skill.name)
        if skill.alone:
            write_resolved(Path(old.path) if old and not old.alone else target / MAIN, skill.top.read_bytes())
        else:
            packages.install(skill.top, target)
        if old and old.alone:
            old.top.unlink()
    Packages(account).discard(id)
