"""An HTML file and its styles, scripts and pictures, for a frame that can reach nothing else."""

import asyncio
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from deskhand.agent.conversations import Conversations
from deskhand.base.problems import NotFound, Problem
from deskhand.base.text import Text
from deskhand.features.previews.kept import Kept, Ticket
from deskhand.features.previews.opening import DRAWN_BYTES, MEDIA_TYPES, open_file
from deskhand.features.workbench.service import locate, spelled
from deskhand.protocol.previews import FrameAddress
from deskhand.runtime.caller import Caller
from deskhand.runtime.runs import Runs

router = APIRouter()

TEXT_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
}
# Data files are left out, as they are for a page that a browser opens from disk.
TYPES = TEXT_TYPES | MEDIA_TYPES | {f".{name}": f"font/{name}" for name in ("woff", "woff2", "ttf", "otf")}
HEADERS = {
    "Content-Security-Policy": (
        "sandbox allow-scripts; default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
        "connect-src data: blob:; frame-src 'none'; worker-src 'none'; object-src 'none'; "
        "form-action 'none'; frame-ancestors 'self'"
    ),
    # For what the policy above does not cover: WebRTC, and connections opened ahead of need.
    "Connection-Allowlist": "(response-origin); webrtc=block",
    "X-DNS-Prefetch-Control": "off",
    # To a frame without an origin, its own modules and fonts are another site's.
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Cache-Control": "no-store",
}


@router.post("/conversations/{id}/preview/frame")
async def open_frame(caller: Caller, id: str, path: str) -> FrameAddress:
    """An address for a sandboxed frame. It needs no sign-in, and lasts for 12 hours at most."""
    _, page = await locate(caller.conversations, id, path)
    code = caller.runs.services.get(Kept).issue(Ticket(caller.account.id, id, page.parent))
    return FrameAddress(url=f"/api/frames/{code}/{quote(spelled(page.name), safe='')}")


def _content(path: Path) -> Response:
    with open_file(path) as file:
        data = file.read(DRAWN_BYTES["html"] + 1)
    if len(data) > DRAWN_BYTES["html"]:
        raise Problem(
            "A page cannot load a file of over 50 MB here; open the page in a browser.",
            "此处的页面不能加载超过 50 MB 的文件，请用浏览器打开该页面。",
        )
    if path.suffix.lower() in TEXT_TYPES and (text := Text.decode(data)):
        data = text.content.encode()
    return Response(data, media_type=TYPES[path.suffix.lower()], headers=HEADERS)


@router.get("/frames/{code}/{name:path}", include_in_schema=False)
async def get_framed_file(request: Request, code: str, name: str) -> Response:
    runs: Runs = request.app.state.runs
    ticket = runs.services.get(Kept).ticket(code)
    # In a window of its own, nothing would keep a page from going to another site.
    if ticket and request.headers.get("sec-fetch-dest") != "document":
        conversations = Conversations(runs.installation.account(ticket.user))
        _, path = await locate(conversations, ticket.conversation, f"{spelled(str(ticket.folder))}/{name}")
        if path.is_relative_to(ticket.folder) and path.suffix.lower() in TYPES:
            return await asyncio.to_thread(_content, path)
    raise NotFound(
        "This preview has expired or may not load that file; open the page again in Deskhand.",
        "此预览已过期或无权加载该文件，请在 Deskhand 中重新打开页面。",
    )
