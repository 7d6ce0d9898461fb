"""Automatic, ask and off, which are the user's ordinary rules for tools, and accepted read-only claims."""

import asyncio
from collections.abc import Callable, Collection, MutableMapping
from typing import Any

from deskhand.base.problems import NotFound
from deskhand.features.mcp import choices, listing
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.listing import ListedTool
from deskhand.guard.guard import Guard
from deskhand.guard.rules import EXTERNAL_KINDS, tool_actions
from deskhand.protocol.mcp import McpSetting, McpTool
from deskhand.protocol.safety import Grant, Rule


def rules_of(server: Server) -> Callable[[ListedTool], set[str]]:
    rules = [rule for rule in server.scope.account.installation.settings.read().rules if not rule.agent]
    return lambda tool: tool_actions(rules, server.called(tool.name))


def _listed(server: Server) -> list[ListedTool]:
    known = listing.known(server)
    return known.tools if known else []


def shown(server: Server, grants: Collection[Grant]) -> list[McpTool]:
    """Blocks. Approving a call for always makes its tool automatic too."""
    rules = rules_of(server)
    granted = {grant.target for grant in grants if grant.kind in EXTERNAL_KINDS and grant.scope == "always"}

    def show(tool: ListedTool) -> McpTool:
        actions, accepted = rules(tool), tool.is_accepted(server)
        free = "ask" not in actions and (actions or accepted or server.called(tool.name) in granted)
        return McpTool(
            name=tool.name,
            title=tool.title or tool.remote,
            description=tool.description,
            setting="off" if "off" in actions else "automatic" if free else "ask",
            read_only=tool.read_only,
            accepted=accepted,
        )

    return list(map(show, _listed(server)))


def _replace_rules(server: Server, concerned: Callable[[str], bool], new: Rule | None = None) -> None:
    file = server.scope.account.installation.settings
    before = file.read().rules
    if new is None and not any(rule.kind == "tool" and concerned(rule.pattern) for rule in before):
        return

    def edit(document: MutableMapping[str, Any]) -> None:
        rules = [Rule.model_validate(dict(rule)) for rule in document.pop("rules", [])]
        kept = [rule for rule in rules if rule.kind != "tool" or rule.agent or not concerned(rule.pattern)]
        if kept := [*kept, *([new] if new else [])]:
            document["rules"] = [rule.model_dump(exclude_defaults=True) for rule in kept]

    file.change(edit)


async def _revoke(guard: Guard, concerned: Callable[[str], bool]) -> None:
    for grant in await guard.grants.all():
        if grant.kind in (*EXTERNAL_KINDS, "tool") and concerned(grant.target):
            await guard.grants.revoke(grant.id)


async def change(server: Server, guard: Guard, name: str, setting: McpSetting) -> None:
    """Asking is what a tool does without a rule, so it takes one only to overrule a wider one."""
    tool = next((tool for tool in await asyncio.to_thread(_listed, server) if tool.name == name), None)
    if tool is None:
        raise NotFound(
            f"The MCP server {server.name} has no tool {name[:80]}; start it, and look at its tools.",
            f"MCP 服务器 {server.name} 没有工具 {name[:80]}，请启动它并查看其工具。",
        )
    called = server.called(name)

    def write() -> None:
        rule = Rule(kind="tool", pattern=called, action=setting)
        _replace_rules(server, called.__eq__, None if setting == "ask" else rule)
        if setting == "ask" and rules_of(server)(tool) == {"automatic"}:
            _replace_rules(server, called.__eq__, rule)
        if setting != "automatic":
            with choices.changing(server.scope.account, server.identity) as choice:
                choice.read_only = [one for one in choice.read_only if one != tool.digest(server)]

    await asyncio.to_thread(write)
    if setting == "ask":
        await _revoke(guard, called.__eq__)
    await guard.audit.record(kind="tool", target=f"{called} ({setting})", decision="changed")


async def accept_read_only(server: Server, guard: Guard) -> None:
    def write() -> list[str]:
        rules = rules_of(server)
        claims = [tool for tool in _listed(server) if tool.read_only and "off" not in rules(tool)]
        with choices.changing(server.scope.account, server.identity) as choice:
            choice.read_only = [tool.digest(server) for tool in claims]
        return [server.called(tool.name) for tool in claims]

    if accepted := await asyncio.to_thread(write):
        await guard.audit.record(kind="tool", target=f"{', '.join(accepted)} (read-only)", decision="granted")


async def forget(server: Server, guard: Guard, *, rules: bool) -> None:
    """So that the next server of this name starts with nothing allowed. Patterns were the user's own work."""

    def concerned(name: str) -> bool:
        return name.startswith(server.called(f"{server.prefix}__")) and "*" not in name

    if rules:
        await asyncio.to_thread(_replace_rules, server, concerned)
    await _revoke(guard, concerned)
