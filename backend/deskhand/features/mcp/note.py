"""The little that the model is told of each server, and the user of those that wait for them."""

from deskhand.agent.state import State
from deskhand.features.mcp import configuration, listing
from deskhand.features.mcp.configuration import Server
from deskhand.protocol.events import Notice
from deskhand.protocol.shape import Words
from deskhand.runtime.feature import Situation

# With the heading and JSON's escapes, one server stays under 300.
LINE_BYTES = 190
WAITING_AT_MOST = 10
WAITING = "These MCP servers of the workspace stay off until the user approves them under Connections: "


def _line(server: Server) -> str:
    line = f"- {server.prefix}"
    if known := listing.known(server):
        title = "".join(c for c in known.title if c.isalnum() or c in " -_./")[:30]
        line += f" ({title})" * bool(title) + f", {len(known.tools)} tools:"
        for tool in known.tools:
            name = tool.name.partition("__")[2]
            if len(f"{line} {name} ...".encode()) > LINE_BYTES:
                return f"{line} ..."
            line += f" {name}"
    return line


def notes(situation: Situation) -> dict[str, str]:
    found, lines = configuration.read(situation.scope), []
    if found.usable:
        lines += ["MCP servers (tools are SERVER__TOOL; see find_tools):", *map(_line, found.usable.values())]
    if waiting := [server.prefix for server in found.servers if server.waits and server.enabled]:
        lines.append(WAITING + ", ".join(waiting[:WAITING_AT_MOST]))
    if not lines and "mcp" not in situation.notes:
        return {}
    return {"mcp": "\n".join(lines) or "There are no MCP servers any more."}


def notices(state: State) -> list[Notice]:
    """Once in a conversation, since the model may not pass it on."""
    names = state.context.notes["mcp"].partition(WAITING)[2]
    text = Words(
        en=f"This workspace's MCP servers ({names}) stay off until you approve them on the Connections page.",
        zh=f"此工作文件夹带有 MCP 服务器（{names}），在“连接”页面批准后才会启用。",
    )
    return [Notice(text=text)] if names and state.runs == 1 and text.en not in state.noticed else []
