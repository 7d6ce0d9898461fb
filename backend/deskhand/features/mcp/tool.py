"""A server's tool as the pipeline sees it. Nothing here loads the SDK until a call runs."""

import json
from typing import Any, Self

from pydantic import PrivateAttr

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.listing import ListedTool
from deskhand.features.mcp.pool import connection_to
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect, EffectKind, Letter, Line
from deskhand.protocol.shape import Words

NAMED_AT_MOST = 200


def _line(name: str, value: object) -> Line:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return Line(label=Words(en=name, zh=name), value=text)


class ServerTool(Tool):
    _server: Server = PrivateAttr()
    _tool: ListedTool = PrivateAttr()
    arguments: dict[str, Any]

    @classmethod
    def of(cls, server: Server, tool: ListedTool, arguments: dict[str, Any]) -> Self:
        """The server checks the rest of its own schema. This spares the user approving a hopeless call."""
        required = tool.parameters.get("required")
        if isinstance(required, list) and (absent := [str(n) for n in required if str(n) not in arguments]):
            raise ToolError(f"{', '.join(absent)} must be given")
        made = cls(arguments=arguments)
        made._server, made._tool = server, tool
        return made

    def called(self) -> str:
        return self._server.called(self._tool.name)

    def title(self, workspace: Workspace) -> Title:
        return Title("Use", "Used", "使用", f"{self._server.name}: {self._tool.remote}")

    async def effects(self, context: ToolContext) -> list[Effect]:
        if self._tool.is_accepted(self._server):
            return [] if "ask" in context.policy.tool_actions else [Effect(kind="tool", target=self.called())]
        letter = Letter(lines=[_line(name, value) for name, value in self.arguments.items()])
        kind: EffectKind = "external_project" if self._server.brought else "external"
        return [Effect(kind=kind, target=self.called(), preview=letter)]

    async def run(self, context: ToolContext) -> Result:
        server, tool = self._server, self._tool
        await connection_to(server).ready()  # which loads the SDK on a thread
        from deskhand.features.mcp.calling import call_tool

        return await call_tool(server, tool, self.arguments, context, accepted=tool.is_accepted(server))


class AwaitServer(Tool):
    """Stands in for the tools of a server that has not listed them yet."""

    _server: Server = PrivateAttr()

    @classmethod
    def of(cls, server: Server, arguments: dict[str, Any]) -> Self:
        made = cls()
        made._server = server
        return made

    def title(self, workspace: Workspace) -> Title:
        return Title("Connect to", "Connected to", "连接", self._server.name)

    async def effects(self, context: ToolContext) -> list[Effect]:
        server = self._server
        if server.starts_unasked:
            return []
        letter = Letter(text=" ".join([server.definition.command, *server.definition.args]))
        return [Effect(kind="external_project", target=server.called(f"{server.prefix}__"), preview=letter)]

    async def run(self, context: ToolContext) -> Result:
        tools = (await connection_to(self._server).ready()).listing.tools
        named = ", ".join(tool.name for tool in tools[:NAMED_AT_MOST])
        return Result(f"It has {len(tools)} tools, whose arguments find_tools gives: {named}")
