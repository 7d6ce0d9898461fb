"""Whether an effect proceeds, asks or is refused."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Mode, Words

Grant = tuple[str, str]


@dataclass(frozen=True)
class Objection:
    verdict: Literal["ask", "deny"]
    en: str
    zh: str

    @property
    def reason(self) -> Words:
        return Words(en=self.en, zh=self.zh)


PRIVATE = Objection("deny", "Deskhand's own data is off limits.", "不允许访问 Deskhand 自身的数据。")
PLAN = Objection(
    "deny", "Plan mode changes nothing and runs no commands.", "计划模式不做任何更改，也不运行命令。"
)
OUTSIDE = Objection("ask", "This path is outside the workspace.", "此路径在工作文件夹之外。")
GIT = Objection("ask", "Files in .git can make git run programs.", ".git 中的文件可以让 git 运行程序。")
COMMAND = Objection("ask", "A command can do anything that you can.", "命令拥有与你相同的权限。")
DELETE = Objection("ask", "Deleting cannot be undone.", "删除后无法恢复。")
EVERY_CHANGE = Objection("ask", "In Ask mode every change asks.", "在询问模式下，每次更改都需要确认。")


def grant_for(effect: Effect) -> Grant:
    return effect.kind, effect.target


def judge(effect: Effect, mode: Mode, workspace: Workspace, grants: Container[Grant]) -> Objection | None:
    """None lets the effect proceed. A grant satisfies an ask, never a denial."""
    objection = _object(effect, mode, workspace)
    if objection is None or objection.verdict == "deny":
        return objection
    if grant_for(effect) in grants:
        return None
    if mode == "auto":
        return Objection("deny", f"{objection.en} Auto mode never asks.", f"{objection.zh}自动模式不会询问。")
    return objection


def _object(effect: Effect, mode: Mode, workspace: Workspace) -> Objection | None:
    target = effect.target
    if effect.kind == "read":
        if workspace.is_own_file(target):
            return None
        if workspace.is_private(target):
            return PRIVATE
        return None if workspace.contains(target) else OUTSIDE
    if mode == "plan":
        return PLAN
    if effect.kind == "execute":
        return None if mode == "auto" else COMMAND
    if workspace.is_private(target) or workspace.holds_private(target):
        return PRIVATE
    if not workspace.contains(target):
        return OUTSIDE
    if ".git" in PurePath(workspace.show(target).casefold()).parts:
        return GIT
    if effect.kind == "delete" and mode != "auto":
        return DELETE
    return EVERY_CHANGE if mode == "ask" else None
