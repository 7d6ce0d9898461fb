"""The servers and their state, for the page and the CLI."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Collection
from typing import Any

from deskhand.agent.offers import Scope
from deskhand.features.mcp import configuration, expanding, files, listing, names, secrecy, tool_settings
from deskhand.features.mcp.configuration import TOKENS, Configuration, Server
from deskhand.features.mcp.pool import Pool
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.mcp import McpOverview, McpPlace, McpServer, McpState
from deskhand.protocol.safety import Grant
from deskhand.runtime.feature import Viewer
from deskhand.runtime.rights import is_administrator

# Files are edited by hand, and by other processes.
LOOK_SECONDS = 1


async def _shown(server: Server, found: Configuration, grants: Collection[Grant]) -> McpServer:
    tools = await asyncio.to_thread(tool_settings.shown, server, grants)
    known, missing = listing.known(server), await expanding.missing(server)
    has_tokens = await server.scope.account.has_secret(server.secret_name(TOKENS))
    connection = server.scope.services.get(Pool).peek(server)
    state: McpState = connection.state if connection else "idle"
    if not server.enabled or server.waits or missing:
        state = "off" if not server.enabled else "needs_approval" if server.waits else "needs_input"
    problem = connection.problem if connection and state in ("failed", "needs_sign_in") else None
    settings = [(tool.name, tool.description, tool.setting, tool.accepted) for tool in tools]
    return McpServer(
        id=server.id,
        name=server.name,
        prefix=server.prefix,
        title=known.title if known else "",
        source="workspace" if server.brought else "user",
        file=str(server.file),
        definition=secrecy.split(server.definition, for_review=server.brought)[0],
        digest=server.digest,
        enabled=server.enabled,
        replaced=not server.brought and found.usable.get(server.prefix, server).brought,
        state=state,
        problem=problem.words if problem else None,
        missing=missing,
        signed_in=has_tokens and state != "needs_sign_in",
        sign_in_url=connection.signing_in.url if connection and connection.signing_in else None,
        tools=len(tools) if known else None,
        suggested=sum(tool.read_only and not tool.accepted and tool.setting != "off" for tool in tools),
        prompts=[prompt.name for prompt in known.prompts] if known else [],
        revision=names.digest(settings, connection and connection.journal.count)[:12],
    )


async def one(scope: Scope, guard: Guard, id: str) -> McpServer:
    found = await asyncio.to_thread(configuration.read, scope)
    return await _shown(found.find(id), found, await guard.grants.all())


async def overview(scope: Scope, guard: Guard) -> McpOverview:
    found, grants = await asyncio.to_thread(configuration.read, scope), await guard.grants.all()
    return McpOverview(
        servers=[await _shown(server, found, grants) for server in found.servers],
        faults=found.faults,
        file=str(files(scope)[0]),
        administrator=await is_administrator(scope.account),
    )


async def follow(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    workspace = McpPlace.model_validate(viewer.parameters).workspace
    scope = viewer.runs.scope(viewer.account, workspace and existing_folder(workspace))
    guard, pool, last = viewer.runs.guard(viewer.account), scope.services.get(Pool), None
    while True:
        changed = pool.changed
        if (now := await overview(scope, guard)) != last:
            yield (last := now).model_dump()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), LOOK_SECONDS)
