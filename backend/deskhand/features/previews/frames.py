"""An HTML file and its styles, scripts and pictures, for a frame that can reach nothing else."""

from fastapi import APIRouter, Request, Response

from deskhand.base.problems import NotFound
from deskhand.features.previews.kept import Kept
from deskhand.features.previews.service import Framed, frame_address, framed_file
from deskhand.features.workbench.service import locate, spelled
from deskhand.protocol.previews import FrameAddress
from deskhand.runtime.caller import Caller
from deskhand.runtime.runs import Runs

router = APIRouter()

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

    async def load(name: str) -> Framed | None:
        _, found = await locate(caller.conversations, id, f"{spelled(str(page.parent))}/{name}")
        return await framed_file(page.parent, found)

    return FrameAddress(url=frame_address(caller.runs.services, spelled(page.name), load))


@router.get("/frames/{code}/{name:path}", include_in_schema=False)
async def get_framed_file(request: Request, code: str, name: str) -> Response:
    runs: Runs = request.app.state.runs
    ticket = runs.services.get(Kept).ticket(code)
    # In a window of its own, nothing would keep a page from going to another site.
    if ticket and request.headers.get("sec-fetch-dest") != "document" and (found := await ticket.load(name)):
        return Response(found[0], media_type=found[1], headers=HEADERS)
    raise NotFound(
        "This preview has expired or may not load that file; open the page again in Deskhand.",
        "此预览已过期或无权加载该文件，请在 Deskhand 中重新打开页面。",
    )
