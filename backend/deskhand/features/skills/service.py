"""Writing and removing a user's own skills. These touch the disk, so call them on a thread."""

import hashlib
from pathlib import Path

from deskhand.base import packages
from deskhand.base.account import Account
from deskhand.base.files import write_resolved
from deskhand.base.problems import Conflict, Problem
from deskhand.features.skills.catalog import Entry, own
from deskhand.features.skills.finding import MAIN
from deskhand.features.skills.reading import decoded, parse, phrases, slug
from deskhand.protocol.skills import NewSkill, SkillEdit


def version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def folder_for(account: Account, name: str) -> Path:
    """One that nothing has yet. Windows allows no colon in its name."""
    folder = account.skills / name.replace(":", "-")
    while folder.exists() or folder.is_symlink():
        folder = folder.with_name(f"{folder.name}_")
    return folder


def create(account: Account, new: NewSkill) -> str:
    """Gives the name that it has as a command."""
    import yaml

    if not (name := slug(new.name)):
        raise Problem(
            "The skill has no name; give it one, such as weekly-report.",
            "技能没有名称，请填写，例如 weekly-report。",
        )
    fields: dict[str, object] = {"name": name, "description": " ".join(new.description.split())}
    if triggers := ", ".join(phrases(new.triggers)):
        fields["metadata"] = {"triggers": triggers}
    head = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)
    _add(account, f"---\n{head}---\n\n{new.instructions.strip()}\n", name)
    return name


def save(account: Account, entry: Entry, edit: SkillEdit) -> None:
    """A built-in skill stays as it is, and the user gets a copy that takes its place."""
    skill = entry.skill
    if version(skill.text()) != edit.version:
        raise Conflict(
            f"{skill.name} has changed since you opened it; copy your text, and open it again.",
            f"{skill.name} 在你打开后已被修改，请先复制你的文本，再重新打开。",
        )
    if entry.place == "built_in":
        _add(account, edit.text, skill.name)
    else:
        write_resolved(Path(skill.path), _checked(edit.text, skill.name, alone=skill.alone)[1])


def remove(entry: Entry) -> None:
    if entry.place != "user":
        raise Problem(
            f"{entry.skill.name} is built in or belongs to the workspace; switch it off instead.",
            f"{entry.skill.name} 是内置技能或属于工作文件夹，请改为停用。",
        )
    entry.skill.top.unlink() if entry.skill.alone else packages.remove(entry.skill.top)


def _checked(text: str, name: str, *, alone: bool = False) -> tuple[str, bytes]:
    data = text.encode(errors="replace")
    return parse(decoded(data), name, alone=alone)[0].name, data


def _add(account: Account, text: str, name: str) -> None:
    name, data = _checked(text, name)
    if any(skill.name == name for skill in own(account)):
        raise Conflict(
            f"You already have a skill named {name}; edit that one, or choose another name.",
            f"你已有名为 {name} 的技能，请编辑它，或换一个名称。",
        )
    write_resolved(folder_for(account, name) / MAIN, data)
