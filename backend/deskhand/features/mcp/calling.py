"""Running a server's tool, and turning what comes back into a result."""

import asyncio
import base64
import json
import mimetypes
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mcp_types as types
from mcp.shared.exceptions import MCPError

from deskhand.agent import attachments
from deskhand.agent.tool import Result, ToolContext, ToolError
from deskhand.base.files import write_atomically
from deskhand.base.problems import Problem
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.eliciting import Call
from deskhand.features.mcp.listing import ListedTool
from deskhand.features.mcp.pool import connection_to
from deskhand.features.mcp.requesting import Interrupted, request
from deskhand.features.mcp.surveying import every
from deskhand.protocol.messages import Attachment

if TYPE_CHECKING:
    from deskhand.features.mcp.session import Session

MOST_IMAGES = 8
MOST_PROGRESS = 50


class Reader:
    """Content as text. What is not text is saved in `folder`, or else only named."""

    def __init__(self, folder: Path | None) -> None:
        self.images: list[Attachment] = []
        self._folder = folder

    def text(self, blocks: Sequence[Any]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Any) -> str:
        match block:
            case types.TextContent():
                return block.text
            case types.EmbeddedResource():
                return self._block(block.resource)
            case types.TextResourceContents():
                return f"[Resource {block.uri}]\n{block.text}"
            case types.BlobResourceContents():
                return f"[Resource {block.uri}]\n{self._binary(block.blob, block.mime_type or '')}"
            case types.ImageContent() | types.AudioContent():
                return self._binary(block.data, block.mime_type)
        return f"[Resource {block.uri}: {block.name}. {block.description or ''}".strip() + "]"

    def _binary(self, encoded: str, kind: str) -> str:
        try:
            data = base64.b64decode(encoded.rpartition(",")[2])
        except ValueError:
            return f"[{kind} data that is damaged]"
        if kind.startswith("text/"):
            return data.decode(errors="replace")
        if self._folder is None:
            return f"[{kind} data, left out]"
        if kind.startswith("image/") and len(self.images) < MOST_IMAGES:
            try:
                self.images.append(attachments.keep(self._folder, "image", data))
                return f"[Image {len(self.images)}]"
            except Problem:
                pass
        path = self._folder / f"mcp-{os.urandom(4).hex()}{mimetypes.guess_extension(kind) or '.bin'}"
        write_atomically(path, data)
        return f"[{kind} data of {len(data):,} bytes, saved as {path}]"


def _result(outcome: types.CallToolResult, folder: Path) -> Result:
    reader = Reader(folder)
    text = reader.text(outcome.content)
    if (data := outcome.structured_content) is not None and not _is_said(data, outcome.content):
        text = f"{text}\n{json.dumps(data, ensure_ascii=False)}".lstrip("\n")
    return Result(text, failed=outcome.is_error, images=reader.images)


def _is_said(data: Any, content: Sequence[Any]) -> bool:
    """Most servers repeat their structured content in the blocks, bare or inside one key."""
    forms = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    said: list[Any] = [[block.model_dump(by_alias=True, exclude_none=True, mode="json") for block in content]]
    for text in (block.text for block in content if isinstance(block, types.TextContent)):
        try:
            said += [text, json.loads(text)]
        except (ValueError, RecursionError):
            said.append(text)
    return any(form in said for form in forms)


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
            result = await asyncio.to_thread(_result, outcome, folder)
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
