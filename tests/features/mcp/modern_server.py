"""A server on the SDK, which speaks the newest protocol."""

from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver import Context, Elicit, Resolve
from pydantic import BaseModel

server = MCPServer("modern")


class Guest(BaseModel):
    name: str


def who() -> Elicit[Guest]:
    return Elicit("Who is coming?", Guest)


@server.tool()
def invite(guest: Annotated[Guest, Resolve(who)], context: Context) -> str:
    return f"Invited {guest.name} over {context.protocol_version}"


@server.tool()
async def grow(context: Context) -> str:
    server.add_tool(lambda: "green", name="sprout")
    await context.notify_tools_changed()
    return "grown"


server.run()
