"""The servers' tools, for `find_tools` and for a call by name."""

import asyncio
import contextlib
from functools import partial

from deskhand.agent.offers import Offer, Scope
from deskhand.agent.tool import ToolError
from deskhand.base.files import write_atomically
from deskhand.base.problems import Problem
from deskhand.features.mcp import configuration, listing, tool_settings
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.pool import connection_to
from deskhand.features.mcp.tool import AwaitServer, ServerTool
from deskhand.protocol.messages import ToolSpec

PATIENCE_SECONDS = 8
AWAIT = "connect_mcp_server"


def _offer(server: Server, title: str, tool: listing.ListedTool) -> Offer:
    spec = ToolSpec(name=tool.name, description=tool.description or tool.title, parameters=tool.parameters)
    return Offer(spec, partial(ServerTool.of, server, tool), f"{server.name} {title} {tool.title}")


def _stand_in(server: Server) -> Offer:
    problem = connection_to(server).problem
    state = problem.en if problem else f"The MCP server {server.name} has not listed its tools yet."
    spec = ToolSpec(
        name=f"{server.prefix}__{AWAIT}",
        description=f"{state} This connects to it and lists its tools.",
        parameters={"type": "object", "properties": {}},
    )
    return Offer(spec, partial(AwaitServer.of, server), server.name)


async def _get_to_know(server: Server) -> None:
    """A search waits briefly for a server that has never answered, and never again for a slow one."""
    connection, mark = connection_to(server), server.kept("slow")
    if connection.problem or not server.starts_unasked:
        return
    starting = connection.start()
    with contextlib.suppress(OSError):
        if mark.read_text() == server.digest:
            return
    if not (await asyncio.wait([starting], timeout=PATIENCE_SECONDS))[0]:
        await asyncio.to_thread(write_atomically, mark, server.digest.encode())


def _known(servers: list[Server]) -> list[Offer | Server]:
    """A server stands for the tools that it has not listed yet."""
    found: list[Offer | Server] = []
    for server in servers:
        if known := listing.known(server):
            rules = tool_settings.rules_of(server)
            on = (tool for tool in known.tools if "off" not in rules(tool))
            found += (_offer(server, known.title, tool) for tool in on)
        else:
            found.append(server)
    return found


async def _named(found: configuration.Configuration, name: str) -> list[Offer]:
    prefix, _, rest = name.partition("__")
    if not (server := found.usable.get(prefix)):
        for other in (other for other in found.servers if other.prefix == prefix and rest):
            why = "waits for the user's approval" if other.enabled else "is switched off"
            raise ToolError(f"The MCP server {prefix} {why}. Only they can change that, under Connections.")
        return []
    if rest == AWAIT:
        return [_stand_in(server)]
    known = await asyncio.to_thread(listing.known, server)
    if not (known or server.starts_unasked):
        raise ToolError(f"The MCP server {prefix} has not listed its tools; call {prefix}__{AWAIT} first.")
    if not known or (server.starts_unasked and not any(tool.name == name for tool in known.tools)):
        try:
            session = await connection_to(server).ready()
        except Problem as problem:
            raise ToolError(problem.en) from None
        await session.catch_up()
        known = session.listing
    meant = [tool for tool in known.tools if tool.name == name] or known.tools
    return [_offer(server, known.title, tool) for tool in meant]


async def offers(scope: Scope, name: str | None) -> list[Offer]:
    found = await asyncio.to_thread(configuration.read, scope)
    if name is not None:
        return await _named(found, name)
    servers = list(found.usable.values())
    known = await asyncio.to_thread(_known, servers)
    if strangers := [one for one in known if isinstance(one, Server)]:
        await asyncio.gather(*map(_get_to_know, strangers))
        known = await asyncio.to_thread(_known, servers)
    return [one if isinstance(one, Offer) else _stand_in(one) for one in known]
