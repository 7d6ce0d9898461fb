"""MCP servers over HTTP. Each route takes `?workspace=FOLDER`, which adds that workspace's servers."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends

from deskhand.agent.offers import Scope
from deskhand.base.problems import Conflict
from deskhand.features.mcp import (
    configuration,
    editing,
    expanding,
    importing_routes,
    journal,
    overview,
    tool_settings,
)
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.connection import Connection
from deskhand.features.mcp.pool import Pool, connection_to
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.mcp import (
    McpApproval,
    McpDraft,
    McpInputs,
    McpLog,
    McpOverview,
    McpPaste,
    McpServer,
    McpSignIn,
    McpSignInEnd,
    McpSwitch,
    McpTool,
    McpToolChange,
)
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

WAIT_SECONDS = 20

router = APIRouter(prefix="/mcp/servers")
router.include_router(importing_routes.router)


async def _scope(caller: Caller, workspace: str | None = None) -> Scope:
    return caller.runs.scope(caller.account, workspace and existing_folder(workspace))


Where = Annotated[Scope, Depends(_scope)]


async def _server(scope: Where, id: str) -> Server:
    return (await asyncio.to_thread(configuration.read, scope)).find(id)


Named = Annotated[Server, Depends(_server)]


async def _connection(server: Named) -> Connection:
    if server.waits or not server.enabled:
        raise Conflict(
            f"The MCP server {server.name} is off or not approved; switch it on or approve it first.",
            f"MCP 服务器 {server.name} 已关闭或尚未批准，请先开启或批准。",
        )
    return connection_to(server)


Usable = Annotated[Connection, Depends(_connection)]


async def _after(caller: Caller, scope: Scope, id: str) -> McpServer:
    scope.services.get(Pool).announce()
    return await overview.one(scope, caller.guard, id)


@router.get("")
async def list_mcp_servers(caller: Caller, scope: Where) -> McpOverview:
    return await overview.overview(scope, caller.guard)


@router.post("")
async def add_mcp_server(caller: Caller, scope: Where, draft: McpDraft) -> McpServer:
    (id,) = await editing.add(scope, caller.guard, {draft.name: draft.definition})
    return await _after(caller, scope, id)


@router.post("/paste")
async def paste_mcp_servers(caller: Caller, scope: Where, paste: McpPaste) -> list[McpServer]:
    ids = await editing.paste(scope, caller.guard, paste)
    return [await _after(caller, scope, id) for id in ids]


@router.put("/{id}")
async def change_mcp_server(caller: Caller, server: Named, draft: McpDraft) -> McpServer:
    id = await editing.change(server, caller.guard, draft.name, draft.definition)
    return await _after(caller, server.scope, id)


@router.delete("/{id}", status_code=204)
async def remove_mcp_server(caller: Caller, server: Named) -> None:
    await editing.remove(server, caller.guard)


@router.put("/{id}/enabled")
async def switch_mcp_server(caller: Caller, server: Named, switch: McpSwitch) -> McpServer:
    await editing.switch(server, caller.guard, switch.enabled)
    return await _after(caller, server.scope, server.id)


@router.post("/{id}/approve")
async def approve_mcp_server(caller: Caller, server: Named, approval: McpApproval) -> McpServer:
    """Also starts it, as `start` does, since only the user or an allowed call may do that."""
    await editing.approve(server, caller.guard, approval.digest)
    approved = await _server(server.scope, server.id)
    if approved.enabled and not approved.waits and not await expanding.missing(approved):
        return await start_mcp_server(caller, connection_to(approved))
    return await _after(caller, server.scope, server.id)


@router.put("/{id}/inputs")
async def give_mcp_inputs(caller: Caller, server: Named, inputs: McpInputs) -> McpServer:
    await editing.give_inputs(server, inputs.values)
    return await _after(caller, server.scope, server.id)


@router.post("/{id}/start")
async def start_mcp_server(caller: Caller, connection: Usable, restart: bool = False) -> McpServer:
    """Waits a while. A server that is still `starting` goes on, and a failure is told by its state."""
    if restart:
        await connection.stop()
    await asyncio.wait([connection.start()], timeout=WAIT_SECONDS)
    return await _after(caller, connection.server.scope, connection.server.id)


@router.get("/{id}/tools")
async def list_mcp_tools(caller: Caller, server: Named) -> list[McpTool]:
    """As last listed. This starts nothing."""
    return await asyncio.to_thread(tool_settings.shown, server, await caller.guard.grants.all())


@router.put("/{id}/tools/{name}", dependencies=ADMINISTRATORS)
async def change_mcp_tool(caller: Caller, server: Named, name: str, change: McpToolChange) -> list[McpTool]:
    await tool_settings.change(server, caller.guard, name, change.setting)
    server.scope.services.get(Pool).announce()
    return await list_mcp_tools(caller, await _server(server.scope, server.id))


@router.post("/{id}/accept-read-only")
async def accept_mcp_read_only(caller: Caller, server: Named) -> list[McpTool]:
    await tool_settings.accept_read_only(server, caller.guard)
    server.scope.services.get(Pool).announce()
    return await list_mcp_tools(caller, await _server(server.scope, server.id))


@router.get("/{id}/log")
async def get_mcp_log(server: Named) -> McpLog:
    connection = server.scope.services.get(Pool).peek(server)
    log = connection.journal if connection else journal.Journal(server.kept("log"))
    return McpLog(lines=await asyncio.to_thread(log.lines))


def _load_sdk() -> None:
    import deskhand.features.mcp.signing_in  # noqa: F401


@router.post("/{id}/sign-in")
async def begin_mcp_sign_in(connection: Usable) -> McpSignIn:
    await asyncio.to_thread(_load_sdk)
    from deskhand.features.mcp.signing_in import begin

    return McpSignIn(url=await begin(connection))


@router.post("/{id}/sign-in/finish")
async def finish_mcp_sign_in(caller: Caller, connection: Usable, ending: McpSignInEnd) -> McpServer:
    """Call it again for as long as the answer has a `sign_in_url`."""
    await asyncio.to_thread(_load_sdk)
    from deskhand.features.mcp.signing_in import end

    await end(connection, ending.address)
    return await _after(caller, connection.server.scope, connection.server.id)


@router.delete("/{id}/sign-in")
async def sign_out_of_mcp_server(caller: Caller, server: Named) -> McpServer:
    """Also gives up a sign-in that waits."""
    await asyncio.to_thread(_load_sdk)
    from deskhand.features.mcp.signing_in import sign_out

    await server.scope.services.get(Pool).drop(server)
    await sign_out(server)
    return await _after(caller, server.scope, server.id)
