"""Going back over a conversation, over HTTP."""

import re
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from deskhand.features.history import deleting, exporting, forking, retrying, rewinding
from deskhand.features.history.outline import Outline
from deskhand.features.history.titles import visible_title
from deskhand.protocol.history import (
    ForkRequest,
    RetryRequest,
    RetryResult,
    RewindPreview,
    RewindRequest,
    RewindResult,
)
from deskhand.protocol.resources import Conversation
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/conversations/{id}")


@router.get("/rewind")
async def preview_rewind(caller: Caller, id: str, message: int | None = None) -> RewindPreview:
    return await rewinding.preview(caller.runs, await Outline.read(caller.account, id), message)


@router.post("/rewind")
async def rewind_conversation(caller: Caller, id: str, request: RewindRequest | None = None) -> RewindResult:
    outline = await Outline.read(caller.account, id)
    return await rewinding.rewind(caller.runs, outline, request or RewindRequest())


@router.post("/retry")
async def retry_message(caller: Caller, id: str, request: RetryRequest | None = None) -> RetryResult:
    """Rewinds and sends the message again. If the run is refused, nothing changes."""
    outline = await Outline.read(caller.account, id)
    return await retrying.retry(caller.runs, outline, request or RetryRequest())


@router.post("/clear", status_code=204)
async def clear_conversation(caller: Caller, id: str) -> None:
    await rewinding.clear(caller.runs, await Outline.read(caller.account, id))


@router.post("/fork")
async def fork_conversation(caller: Caller, id: str, request: ForkRequest | None = None) -> Conversation:
    outline = await Outline.read(caller.account, id)
    return await forking.fork(caller.runs, outline, request.message if request else None)


@router.delete("/messages/{message}", status_code=204)
async def delete_message(caller: Caller, id: str, message: int) -> None:
    await deleting.delete(caller.runs, await Outline.read(caller.account, id), message)


@router.get("/export", response_class=Response)
async def export_conversation(
    caller: Caller, id: str, format: Literal["md", "json"] = "md", language: Literal["en", "zh"] = "en"
) -> Response:
    outline = await Outline.read(caller.account, id)
    title = await visible_title(outline)
    name = re.sub(r"[^\w() -]+", " ", title)[:60].strip() or id
    return StreamingResponse(
        exporting.as_json(outline, title)
        if format == "json"
        else exporting.as_markdown(outline, title, language),
        media_type="application/json" if format == "json" else "text/markdown",
        headers={
            "Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}.{format}",
            "X-Content-Type-Options": "nosniff",
        },
    )
