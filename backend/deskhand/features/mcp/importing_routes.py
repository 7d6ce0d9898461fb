"""Importing over HTTP. It reads the files of whoever runs the backend, so it is for administrators."""

from fastapi import APIRouter

from deskhand.features.mcp import importing, overview
from deskhand.features.mcp.pool import Pool
from deskhand.protocol.mcp import McpServer
from deskhand.protocol.mcp_import import McpFindings, McpImport
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter(prefix="/import", dependencies=ADMINISTRATORS)


@router.get("")
async def find_mcp_servers_of_other_apps(caller: Caller) -> McpFindings:
    return await importing.find(caller.runs.scope(caller.account, None))


@router.post("")
async def import_mcp_servers(caller: Caller, chosen: McpImport) -> list[McpServer]:
    scope = caller.runs.scope(caller.account, None)
    ids = await importing.bring(scope, caller.guard, chosen.keys)
    scope.services.get(Pool).announce()
    return [server for server in (await overview.overview(scope, caller.guard)).servers if server.id in ids]
