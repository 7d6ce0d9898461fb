"""An upload is announced, sent in pieces and finished. A run's `uploads` then names it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse

from deskhand.agent import preparing
from deskhand.base import limits
from deskhand.base.problems import NotFound, Problem
from deskhand.base.staging import Staged, Staging
from deskhand.protocol.events import UserMessage
from deskhand.protocol.uploads import NewUpload, UploadCopy, UploadInfo, UploadLimits
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/uploads")
WRITE_BYTES = 4 * 2**20
BYTES = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


def _info(staged: Staged) -> UploadInfo:
    parcel, done = staged.parcel, preparing.finished(staged)
    known = done or parcel
    return UploadInfo(
        id=staged.id,
        name=parcel.name,
        kind="image" if known.is_image else done.kind if done else preparing.kind_of(parcel),
        size=known.size,
        files=done.files if done else 1 if parcel.files is None else len(parcel.files),
    )


@router.get("/limits")
def get_upload_limits() -> UploadLimits:
    return UploadLimits(attachments=limits.ATTACHMENTS, files=limits.FILES, megabytes=limits.TOTAL_MB)


@router.post("")
def begin_upload(caller: Caller, new: NewUpload) -> UploadInfo:
    """Refuses what is past a limit, before any of it is sent."""
    files = None if new.files is None else [(file.path, file.size) for file in new.files]
    size = new.size if files is None else sum(size for _, size in files)
    return _info(Staging(caller.account.folder).begin(limits.Parcel(new.name, size, files), new.beside))


@router.post("/copies")
async def copy_attachment(caller: Caller, wanted: UploadCopy) -> UploadInfo:
    """A finished upload, made from an attachment that was sent before."""
    store, staging = caller.conversations, Staging(caller.account.folder)
    for payload in await store.events_of(wanted.conversation, "user_message"):
        for sent in UserMessage.model_validate_json(payload).attachments:
            if sent.file == wanted.file:
                folder = store.files(wanted.conversation)
                return _info(await asyncio.to_thread(preparing.stage_again, staging, folder, sent))
    raise NotFound(
        "The conversation has no such attachment; attach it again.", "此对话没有该附件，请重新附加。"
    )


@router.put("/{id}", status_code=204, openapi_extra=BYTES)
async def send_piece(
    caller: Caller, id: str, request: Request, offset: Annotated[int, Query(ge=0)] = 0
) -> None:
    """A folder's bytes are those of its files, one after another in the order announced."""
    staged = await asyncio.to_thread(Staging(caller.account.folder).get, id)
    piece = bytearray()
    async for chunk in request.stream():
        piece += chunk
        if len(piece) >= WRITE_BYTES or not chunk:  # the stream ends with an empty chunk
            await asyncio.to_thread(staged.write, offset, bytes(piece))
            offset, piece = offset + len(piece), bytearray()


@router.post("/{id}/finish")
def finish_upload(caller: Caller, id: str) -> UploadInfo:
    """Unpacks an archive and checks an image. What is refused is removed. Asking again changes nothing."""
    staging = Staging(caller.account.folder)
    staged = staging.get(id)
    try:
        preparing.finish(staged)
    except Problem:
        staging.discard([id])
        raise
    return _info(staged)


@router.get("/{id}/image", response_class=FileResponse)
def get_upload_image(caller: Caller, id: str) -> FileResponse:
    staged = Staging(caller.account.folder).get(id)
    if not (done := preparing.finished(staged)) or not done.is_image:
        raise NotFound("This upload is not a finished image.", "此上传不是已完成的图片。")
    return FileResponse(preparing.content(staged), media_type=done.media_type)


@router.delete("/{id}", status_code=204)
def discard_upload(caller: Caller, id: str) -> None:
    Staging(caller.account.folder).discard([id])
