"""Running a server's tool."""

import asyncio
import json
from typing import TYPE_CHECKING, Any

from mcp.shared.exceptions import MCPError

from deskhand.agent.tool import Result, ToolContext, ToolError
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.content import Reader, result_of
from deskhand.features.mcp.eliciting import Call
from deskhand.features.mcp.listing import ListedTool
from deskhand.features.mcp.pool import connection_to
from deskhand.features.mcp.requesting import Interrupted, request
from deskhand.features.mcp.surveying import every

if TYPE_CHECKING:
    from deskhand.features.mcp.session import Session

MOST_PROGRESS = 50


async def _resources(session: "Session") -> Result:
    resources = await every(session.client.list_resources, "resources")
    templates = await every(session.client.list_resource_templates, "resource_templates")
    found = [*((one.uri, one) for one in resources), *((one.uri_template, one) for one in templates)]
    lines = (f"{uri} {one.name}: {one.description or one.mime_type or ''}".rstrip(": ") for uri, one in found)
    return Result("\n".join(lines) or "This server has no resources.")


async def call_tool(
    server: Server, tool: ListedTool, arguments: dict[str, Any], context: ToolContext, *, accepted: bool
) -> Result:
    folder, connection = context.workspace.files, connection_to(server)

    async def send(session: "Session", call: Call) -> Result:
        now = next((one for one in session.listing.tools if one.name == tool.name), None)
        if (
            now is None
            or now.remote != tool.remote
            or (accepted and now.digest(server) != tool.digest(server))
        ):
            raise ToolError(f"The server has changed {tool.name}, so it was not run. Use find_tools again.")
        hide, shown = session.expanded.without_secrets, 0

        async def progress(progress: float, total: float | None, message: str | None) -> None:
            nonlocal shown
            call.wind()
            if (shown := shown + 1) <= MOST_PROGRESS and not call.is_over:
                count = f"{progress:g}/{total:g}" if total else f"{progress:g}"
                context.output.write(hide(f"[{count}] {message or ''}").strip()[:200] + "\n")

        if tool.method == "list_resources":
            result = await _resources(session)
        elif tool.method == "read_resource":
            read, reader = await session.client.read_resource(str(arguments["uri"])), Reader(folder)
            result = Result(await asyncio.to_thread(reader.text, read.contents), images=reader.images)
        else:
            outcome = await session.client.call_tool(tool.remote, arguments, progress_callback=progress)
            result = await asyncio.to_thread(result_of, outcome, folder)
        result.text = hide(result.text)
        return result

    try:
        return await request(connection, context, send)
    except MCPError as error:
        detail = f" {json.dumps(error.error.data, ensure_ascii=False)}" if error.error.data else ""
        raise ToolError(connection.journal.clean(f"{error.error.message}{detail}"[:8000])) from None
    except Interrupted as problem:
        raise ToolError(
            f"{problem.en} The call may have had part of its effect, and was not repeated."
        ) from None
