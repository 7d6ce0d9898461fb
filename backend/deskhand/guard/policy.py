"""Whether an effect proceeds, asks or is refused."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Literal

from deskhand.guard import sensitive
from deskhand.guard.rules import COMMAND_KINDS, PATH_KINDS, Rules
from deskhand.guard.workspace import Workspace, within
from deskhand.protocol.effects import Effect
from deskhand.protocol.safety import Grant
from deskhand.protocol.shape import Mode, Words

TRUST = "*"
PLANNING = ("read", "visit", "execute", "tool")
CHANGES = ("write", "delete", *COMMAND_KINDS)


@dataclass(frozen=True)
class Decision:
    """An ask with a `place` is lifted only by a grant or rule for that very place, not for one around it."""

    verdict: Literal["allow", "ask", "deny"]
    by: Literal["mode", "rule", "grant", "built-in"]
    en: str = ""
    zh: str = ""
    place: str | None = None

    @property
    def reason(self) -> Words:
        return Words(en=self.en, zh=self.zh)


ALLOWED = Decision("allow", "mode")
PRIVATE = Decision(
    "deny", "built-in", "Deskhand's own data is off limits.", "不允许访问 Deskhand 自身的数据。"
)
GIT = Decision("deny", "built-in", "What is in .git is read-only.", ".git 中的内容是只读的。")
PLAN = Decision(
    "deny", "mode", "Plan mode changes and sends nothing.", "计划模式不做任何更改，也不发送任何内容。"
)
RULE_OFF = Decision("deny", "rule", "One of the user's rules forbids it.", "用户的规则禁止此操作。")
RULE_ASK = Decision("ask", "rule", "One of your rules says to ask.", "你的规则要求先确认。")
EVERY_CHANGE = Decision("ask", "mode", "In Ask mode every change asks.", "在询问模式下，每次更改都需要确认。")
OUTSIDE = Decision("ask", "mode", "This path is outside the workspace.", "此路径在工作文件夹之外。")
CREDENTIALS = Decision("ask", "built-in", "This place holds credentials.", "此位置存放着凭据。")
CONFIGURATION = Decision("ask", "built-in", "This configuration can start programs.", "此配置可以启动程序。")
UNKNOWN = Decision(
    "ask", "mode", "Deskhand cannot see or undo what this tool does.", "Deskhand 无法得知或撤销此工具的操作。"
)
FREE_IN_AUTO = ("connect", "visit", "external")
BY_KIND = {
    "unconfined": Decision(
        "ask",
        "mode",
        "Outside the sandbox a command can do anything that you can.",
        "沙箱之外的命令拥有与你相同的权限。",
    ),
    "connect": Decision("ask", "mode", "This host could be sent your files.", "你的文件可能被发送到此主机。"),
    "connect_private": Decision(
        "ask", "mode", "This address is on your computer or your own network.", "此地址位于本机或内部网络。"
    ),
    "visit": Decision(
        "ask",
        "mode",
        "The model wrote this address itself, so it could carry your data out.",
        "此地址由模型自行拼写，可能夹带你的数据。",
    ),
    "interact": Decision(
        "ask",
        "mode",
        "On this site Deskhand would act as you, and cannot undo it.",
        "Deskhand 将以你的身份操作此网站，且无法撤销。",
    ),
    "unprotected": Decision("ask", "mode", "Undo cannot cover this.", "撤销无法覆盖此处。"),
    "push": Decision(
        "ask", "mode", "A push uses your sign-in, and others can see it.", "推送会使用你的凭据，且他人可见。"
    ),
    "sign_in": Decision("ask", "mode", "This uses your sign-in for that host.", "这会使用你在该主机的凭据。"),
    "discard": Decision("ask", "mode", "This discards work.", "这会丢弃已有的工作。"),
    "send": Decision("ask", "mode", "Others will see this, in your name.", "这会以你的名义发出，他人可见。"),
    "external": UNKNOWN,
    "external_project": UNKNOWN,
    "tool": Decision("ask", "mode", "This tool asks before it runs.", "此工具运行前需要确认。"),
}


class Policy:
    """What holds for one call of one tool."""

    def __init__(self, mode: Mode, workspace: Workspace, rules: Rules, tool: str) -> None:
        self.mode = mode
        self.workspace = workspace
        self.rules = rules
        self.tool_actions = rules.for_tool(tool)
        self._has_origin = "/" in tool

    def judge(self, effect: Effect, grants: Sequence[Grant] = ()) -> Decision:
        """The strictest word wins. A grant satisfies an ask, never a denial."""
        rules = list(self.rules.matching(effect))
        if denial := self._hard_denial(effect):
            return denial
        if "off" in self.tool_actions or any(rule.action == "off" for rule, _ in rules):
            return RULE_OFF
        if self.mode == "plan" and not (effect.kind in PLANNING or effect.reading):
            return PLAN
        decision = ALLOWED
        asks = [replace(RULE_ASK, place=place) for rule, place in rules if rule.action == "ask"]
        for ask in [*asks, *self._asks(effect)]:
            if ask.by != "rule" and self._is_automatic(
                effect, ask, [p for r, p in rules if r.action != "ask"]
            ):
                decision = Decision("allow", "rule")
            elif any(covers(grant, effect) and _reaches(grant.target, ask) for grant in grants):
                decision = Decision("allow", "grant")
            elif self.mode == "auto":
                return Decision(
                    "deny", ask.by, f"{ask.en} Auto mode never asks.", f"{ask.zh}自动模式不会询问。"
                )
            else:
                return ask
        return decision

    def _is_automatic(self, effect: Effect, ask: Decision, places: list[str]) -> bool:
        if self.tool_actions == {"automatic"} and (
            effect.kind in ("tool", "external")
            or (effect.kind == "external_project" and self._has_origin)
            or ask.en == EVERY_CHANGE.en
        ):
            return True
        if effect.kind == "unprotected":
            return False
        return any(ask.by == "mode" or _reaches(place, ask) for place in places)

    def _hard_denial(self, effect: Effect) -> Decision | None:
        workspace, target = self.workspace, effect.target
        if effect.kind in COMMAND_KINDS:
            from deskhand.guard.commands import forbidden

            if deed := forbidden(target):
                return Decision(
                    "deny", "built-in", f"No command may {deed[0]}.", f"任何命令都不得{deed[1]}。"
                )
            return PRIVATE if effect.kind == "unconfined" and workspace.mentions_private(target) else None
        if effect.kind == "read":
            return PRIVATE if workspace.is_private(target) and not workspace.is_own_file(target) else None
        if effect.kind in ("write", "delete"):
            if workspace.is_private(target) or (effect.kind == "delete" and workspace.holds_private(target)):
                return PRIVATE
            if sensitive.REPOSITORY in PurePath(workspace.show(target).casefold()).parts:
                return GIT
        return None

    def _asks(self, effect: Effect) -> list[Decision]:
        target, asks = effect.target, []
        if effect.kind in ("read", "write", "delete") and not self.workspace.is_own_file(target):
            if root := sensitive.credential_root(target):
                asks.append(replace(CREDENTIALS, place=root))
            if effect.kind != "read" and (root := sensitive.configuration_root(target, self.workspace)):
                asks.append(replace(CONFIGURATION, place=root))
            if effect.kind != "read" and (root := sensitive.startup_root(target, self.workspace)):
                asks.append(replace(CONFIGURATION, place=root))
            if not self.workspace.contains(target):
                asks.append(OUTSIDE)
        elif effect.kind == "tool":
            asks += [BY_KIND["tool"]] if "ask" in self.tool_actions else []
        elif effect.kind in BY_KIND and not (
            effect.known or (self.mode == "auto" and effect.kind in FREE_IN_AUTO)
        ):
            asks.append(BY_KIND[effect.kind])
        if self.mode == "ask" and effect.kind in CHANGES and not effect.lasting:
            asks.append(replace(EVERY_CHANGE, place=target))
        return asks

    def conceals(self, path: str, searched: Path) -> bool:
        """Whether a search that was allowed in `searched` must leave this path out."""
        effect = Effect(kind="read", target=path)
        if self._hard_denial(effect):
            return True
        places = [place for rule, place in self.rules.matching(effect) if rule.action != "automatic"]
        return any(
            place and not within(str(searched), place) for place in [*places, sensitive.credential_root(path)]
        )


def covers(grant: Grant, effect: Effect) -> bool:
    if effect.kind in PATH_KINDS:
        included = grant.kind == effect.kind or (grant.kind == "write" and effect.kind in ("read", "delete"))
        return included and within(os.path.normcase(effect.target), os.path.normcase(grant.target))
    if effect.kind == "visit" and grant.kind in ("connect", "interact"):
        return grant.target == effect.target
    trusted = (effect.kind, grant.target, grant.scope) == ("unconfined", TRUST, "project")
    return grant.kind == effect.kind and (trusted or grant.target == effect.target)


def _reaches(target: str, ask: Decision) -> bool:
    return ask.place is None or within(target, ask.place)
