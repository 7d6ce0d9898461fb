"""Copying servers from other apps. It starts nothing, and replaces none of the user's own."""

import asyncio
from collections.abc import Collection
from itertools import chain, count

from deskhand.agent.offers import Scope
from deskhand.base.problems import Conflict
from deskhand.features.mcp import configuration, definitions, editing, importing_files, names, secrecy
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.importing_files import Entry
from deskhand.guard.guard import Guard
from deskhand.protocol.mcp import McpFault
from deskhand.protocol.mcp_import import McpFindings, McpFound


async def _is_copy(server: Server, entry: Entry) -> bool:
    """Two accounts at one service differ only in their secrets."""
    (theirs, secrets), (ours, typed) = secrecy.split(entry.definition), secrecy.split(server.definition)
    if theirs != ours:
        return False
    for name, value in secrets.items():
        if value != (typed.get(name) or await server.scope.account.secret(server.secret_name(name))):
            return False
    return True


async def _copy_of(entry: Entry, own: list[Server]) -> Server | None:
    for server in own:
        is_namesake = server.name == entry.name or server.name.startswith(f"{entry.name}-")
        if is_namesake and await _is_copy(server, entry):
            return server
    return None


def _free_name(entry: Entry, taken: Collection[str]) -> str:
    marked = f"{entry.name}-{entry.app}"
    tried = chain((entry.name, marked), (f"{marked}-{number}" for number in count(2)))
    return next(name for name in tried if names.prefix(name) not in taken)


async def _look(scope: Scope) -> tuple[list[tuple[McpFound, Entry]], list[McpFault]]:
    entries, faults = await asyncio.to_thread(importing_files.read)
    own = (await asyncio.to_thread(configuration.read, scope)).servers
    alike: dict[str, list[Entry]] = {}
    for entry in entries:
        alike.setdefault(names.digest(entry.name, definitions.to_entry(entry.definition)), []).append(entry)
    taken, found = {server.prefix for server in own}, []
    for same in alike.values():
        entry = same[0]
        copy, hidden = await _copy_of(entry, own), secrecy.split(entry.definition)[0]
        taken.add(names.prefix(new_name := copy.name if copy else _free_name(entry, taken)))
        shown = McpFound(
            key=names.digest(str(entry.file), entry.folder, entry.name, hidden.model_dump())[:16],
            name=entry.name,
            new_name=new_name,
            apps=list(dict.fromkeys(one.app for one in same)),
            file=str(entry.file),
            folder=entry.folder,
            definition=hidden,
            disabled=all(one.disabled for one in same),
            present=copy is not None,
        )
        found.append((shown, entry))
    return found, faults


async def find(scope: Scope) -> McpFindings:
    found, faults = await _look(scope)
    return McpFindings(found=[shown for shown, _ in found], faults=faults)


async def bring(scope: Scope, guard: Guard, keys: Collection[str]) -> list[str]:
    """Gives the ids of those that were not here yet."""
    found, _ = await _look(scope)
    if set(keys) - {shown.key for shown, _ in found}:
        raise Conflict(
            "A server has changed in its app since you saw it; look at the list again.",
            "有服务器在你查看之后已在原应用中被修改，请重新查看列表。",
        )
    chosen = [(shown, entry) for shown, entry in found if shown.key in keys and not shown.present]
    ids = await editing.add(scope, guard, {shown.new_name: entry.definition for shown, entry in chosen})
    added = await asyncio.to_thread(configuration.read, scope)
    for id, (shown, _) in zip(ids, chosen, strict=True):
        if shown.disabled:
            await editing.switch(added.find(id), guard, False)
    return ids
