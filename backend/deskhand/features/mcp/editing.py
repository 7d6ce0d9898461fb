"""Adding, changing, approving and removing servers."""

import asyncio
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from deskhand.agent.offers import Scope
from deskhand.base.files import write_atomically
from deskhand.base.problems import Conflict, Problem
from deskhand.features.mcp import choices, configuration, definitions, files, secrecy, tool_settings
from deskhand.features.mcp.configuration import OAUTH_SECRETS, Server
from deskhand.features.mcp.pool import Pool
from deskhand.guard.guard import Guard
from deskhand.protocol.mcp import McpDefinition, McpPaste
from deskhand.runtime.rights import is_administrator, need_administrator

Entries = dict[str, Any]


def _document(scope: Scope) -> dict[str, Any]:
    path = files(scope)[0]
    try:
        return configuration.document_at(path)
    except Problem as problem:  # saving would write over the edit that broke it
        raise Conflict(f"Nothing was saved. {path}: {problem.en}", f"未保存。{path}：{problem.zh}") from None


def _edit(scope: Scope, change: Callable[[Entries], object]) -> None:
    with choices.lock(scope.account):
        document = _document(scope)
        entries = definitions.entries(document)
        if not any(key in document for key in (*definitions.BLOCKS, "mcp")):
            document = {key: one for key, one in document.items() if key not in entries}
        if not any(key in document for key in definitions.BLOCKS):
            document["mcpServers"] = entries
        change(entries)
        if len(entries) > configuration.MOST_SERVERS:
            raise configuration.too_many()
        data = json.dumps(document, indent=2, ensure_ascii=False).encode(errors="replace") + b"\n"
        if len(data) > configuration.LARGEST_FILE:
            raise Problem("These servers take more than 1 MB; shorten them.", "服务器配置超过 1 MB，请精简。")
        write_atomically(files(scope)[0], data, private=True)


def _need_own(server: Server) -> None:
    if server.brought:
        raise Problem(
            f"The MCP server {server.name} comes from the workspace; edit {server.file}, or switch it off.",
            f"MCP 服务器 {server.name} 来自工作文件夹，请编辑 {server.file}，或将其关闭。",
        )


async def _note(guard: Guard, server: Server, what: str, decision: str = "changed") -> None:
    target = f"{server.name} in {server.file}" if server.brought else server.name
    await guard.audit.record(kind="mcp_settings", target=f"{target} ({what})", decision=decision)


async def _keep(server: Server, values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        await server.scope.account.set_secret(server.secret_name(name), value)


async def _forget(server: Server, guard: Guard) -> None:
    await server.scope.services.get(Pool).drop(server)
    await _keep(server, dict.fromkeys([*secrecy.inputs(server.definition), *OAUTH_SECRETS]))
    await tool_settings.forget(server, guard, rules=await is_administrator(server.scope.account))
    for path in server.kept("log").parent.glob(f"{server.identity}.*"):
        path.unlink(missing_ok=True)


async def _save(guard: Guard, new: Server, old: Server | None) -> None:
    """The secrets go first, so that the file never names one that is not there."""
    account, (definition, secrets) = new.scope.account, secrecy.split(new.definition)
    wanted = secrecy.inputs(definition)
    earlier: dict[str, str | None] = {}
    if old:
        earlier = {
            name: await account.secret(old.secret_name(name)) for name in secrecy.inputs(old.definition)
        }
        earlier |= secrecy.split(old.definition)[1]
    await _keep(new, {name: value for name, value in (earlier | secrets).items() if name in wanted})

    def put(entries: Entries) -> None:
        before = entries.get(old.name, {}) if old else {}
        ours = {key for keys in definitions.KEYS.values() for key in keys}
        entries[new.name] = definitions.to_entry(definition) | {k: before[k] for k in before if k not in ours}
        if old and old.name != new.name:
            entries.pop(old.name, None)

    await asyncio.to_thread(_edit, new.scope, put)
    if old and old.identity != new.identity:
        await _forget(old, guard)
    elif old:
        moved = OAUTH_SECRETS if old.definition.url != definition.url else ()
        await _keep(new, dict.fromkeys([*(name for name in earlier if name not in wanted), *moved]))
    await new.scope.services.get(Pool).drop(new)
    await _note(guard, new, "changed" if old else "added")


async def _drafted(scope: Scope, name: str, definition: McpDefinition) -> Server:
    if definitions.checked(name.strip(), definition).command:
        await need_administrator(scope.account)
    return Server(scope, name.strip(), files(scope)[0], definition)


async def _own(scope: Scope) -> dict[str, Server]:
    await asyncio.to_thread(_document, scope)
    found = await asyncio.to_thread(configuration.read, replace(scope, folder=None))
    return {server.id: server for server in found.servers}


async def add(
    scope: Scope, guard: Guard, drafts: Mapping[str, McpDefinition], *, overwrite: bool = False
) -> list[str]:
    """All are checked before any is saved. Gives their ids."""
    own = await _own(scope)
    new: dict[str, Server] = {}
    for name, definition in drafts.items():
        server = await _drafted(scope, name, definition)
        if namesake := new.get(server.id) or (None if overwrite else own.get(server.id)):
            raise configuration.taken(namesake.name)
        new[server.id] = server
    if len(own | new) > configuration.MOST_SERVERS:
        raise configuration.too_many()
    for server in new.values():
        await _save(guard, server, own.get(server.id))
    return list(new)


async def paste(scope: Scope, guard: Guard, pasted: McpPaste) -> list[str]:
    if not (entries := definitions.entries(await asyncio.to_thread(definitions.document, pasted.text))):
        raise Problem(
            'This names no server; paste a block like {"mcpServers": {"NAME": {"command": ...}}}.',
            '其中没有服务器，请粘贴形如 {"mcpServers": {"名称": {"command": ...}}} 的内容。',
        )
    drafts = {name: definitions.from_entry(name, entry) for name, entry in entries.items()}
    ids = await add(scope, guard, drafts, overwrite=pasted.replace)
    own = await _own(scope)
    for id, entry in zip(ids, entries.values(), strict=True):
        if entry.get("disabled") is True:
            await switch(own[id], guard, False)
    return ids


async def change(server: Server, guard: Guard, name: str, definition: McpDefinition) -> str:
    _need_own(server)
    new = await _drafted(server.scope, name, definition)
    if new.id != server.id and (namesake := (await _own(server.scope)).get(new.id)):
        raise configuration.taken(namesake.name)
    await _save(guard, new, server)
    return new.id


async def remove(server: Server, guard: Guard) -> None:
    _need_own(server)
    await asyncio.to_thread(_edit, server.scope, lambda entries: entries.pop(server.name, None))
    await _forget(server, guard)
    await _note(guard, server, "removed")


def _choose(server: Server, **made: bool) -> None:
    with choices.changing(server.scope.account, server.identity) as choice:
        for name, value in made.items():
            setattr(choice, name, value)


async def switch(server: Server, guard: Guard, enabled: bool) -> None:
    if enabled and server.disabled:
        _need_own(server)
        await asyncio.to_thread(_edit, server.scope, lambda entries: entries[server.name].pop("disabled"))
    await asyncio.to_thread(_choose, server, enabled=enabled)
    if not enabled:
        await server.scope.services.get(Pool).drop(server)
    await _note(guard, server, "on" if enabled else "off")


async def approve(server: Server, guard: Guard, digest: str) -> None:
    if digest != server.digest:
        raise Conflict(
            f"The MCP server {server.name} has changed since you saw it; look at it again.",
            f"MCP 服务器 {server.name} 在你查看之后已被修改，请重新查看。",
        )
    if server.definition.command:
        await need_administrator(server.scope.account)
    await asyncio.to_thread(_choose, server, approved=True, enabled=True)
    await _note(guard, server, digest[:12], "approved")


async def give_inputs(server: Server, values: Mapping[str, str]) -> None:
    wanted = secrecy.inputs(server.definition)
    for name in values.keys() - wanted:
        raise Problem(
            f"The MCP server {server.name} has no input {name[:80]}; check the name.",
            f"MCP 服务器 {server.name} 没有输入项 {name[:80]}，请检查名称。",
        )
    await _keep(server, values)
    await server.scope.services.get(Pool).drop(server)
