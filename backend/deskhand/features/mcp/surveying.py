"""Asking a running server what it offers."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import Client
from mcp.shared.exceptions import ConnectionClosedError, MCPError
from mcp_types import METHOD_NOT_FOUND, Prompt, Tool

from deskhand.features.mcp import names
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.listing import ListedPrompt, ListedTool, Listing, PromptArgument

MOST_ITEMS = 5000
MOST_PAGES = 500
DESCRIPTION_CHARACTERS = 4000
RESOURCE_TOOLS = (
    ListedTool(
        remote="list_resources",
        description="List this server's resources (documents and data) and its URI templates.",
        parameters={"type": "object", "properties": {}},
        read_only=True,
        method="list_resources",
    ),
    ListedTool(
        remote="read_resource",
        description="Read one of this server's resources, by its URI or a filled-in URI template.",
        parameters={"type": "object", "properties": {"uri": {"type": "string"}}, "required": ["uri"]},
        read_only=True,
        method="read_resource",
    ),
)


async def every(fetch: Callable[..., Awaitable[Any]], field: str) -> list[Any]:
    """Servers often announce a kind of thing and then lack the method that lists it."""
    found: list[Any] = []
    cursor = None
    for _ in range(MOST_PAGES):
        try:
            page = await fetch(cursor=cursor)
        except MCPError as error:
            if error.code == METHOD_NOT_FOUND:
                break
            raise
        found += getattr(page, field)
        if page.next_cursor in (None, "", cursor) or len(found) >= MOST_ITEMS:
            break
        cursor = page.next_cursor
    return found[:MOST_ITEMS]


def _tool(tool: Tool) -> ListedTool:
    hints = tool.annotations
    return ListedTool(
        remote=tool.name,
        title=(tool.title or (hints and hints.title) or "")[:200],
        description=(tool.description or "")[:DESCRIPTION_CHARACTERS],
        parameters={key: value for key, value in tool.input_schema.items() if key != "$schema"},
        read_only=bool(hints and hints.read_only_hint),
    )


def _prompt(name: str, prompt: Prompt) -> ListedPrompt:
    return ListedPrompt(
        name=name,
        remote=prompt.name,
        description=" ".join((prompt.description or prompt.title or "").split())[:200],
        arguments=[PromptArgument(name=a.name, required=bool(a.required)) for a in prompt.arguments or ()],
    )


async def _any(fetch: Callable[..., Awaitable[Any]], field: str) -> list[Any]:
    """For what a server is of use without."""
    try:
        return await every(fetch, field)
    except ConnectionClosedError:
        raise
    except (MCPError, ValueError):
        return []


async def survey(client: Client, server: Server, way: str) -> Listing:
    announced = client.server_capabilities
    found = await (every if announced.tools else _any)(client.list_tools, "tools")
    listed = await _any(client.list_prompts, "prompts") if announced.prompts else []
    prompts = {prompt.name.lower(): prompt for prompt in listed}
    tools = await asyncio.to_thread(lambda: {tool.name: _tool(tool) for tool in found})
    for own in RESOURCE_TOOLS if announced.resources else ():
        tools.setdefault(f"mcp_{own.remote}" if own.remote in tools else own.remote, own.model_copy())
    room = names.LONGEST_NAME - len(server.prefix) - 2
    for name, tool in zip(names.safe(list(tools), room), tools.values(), strict=True):
        tool.name = f"{server.prefix}__{name}"
    info = client.server_info
    return Listing(
        digest=server.digest,
        way=way,
        title=" ".join((info.title or info.name).split())[:80] if info else "",
        tools=list(tools.values()),
        prompts=[
            _prompt(f"{server.prefix.lower()}:{name}", prompt)
            for name, prompt in zip(names.safe(list(prompts), room), prompts.values(), strict=True)
        ],
    )
