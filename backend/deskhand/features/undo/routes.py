"""A run's changes, undo and redo over HTTP. Without `run`, it is the last one that changed files."""

import os
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from deskhand.features.undo.service import Undo
from deskhand.protocol.changes import RestoreRequest, RestoreResult, RunChanges
from deskhand.protocol.effects import Diff
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/conversations/{id}")

PLAIN = "text/plain; charset=utf-8"
INLINE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"} | dict.fromkeys(
    (".txt", ".md", ".log"), PLAIN
)
CHUNK = 1 << 20


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK):
            yield chunk


@router.get("/changes")
async def get_changes(caller: Caller, id: str, run: str | None = None) -> RunChanges:
    return await Undo(caller.runs, caller.account, id).preview(run)


@router.get("/changes/diff")
async def get_change_diff(caller: Caller, id: str, path: str, run: str | None = None) -> Diff | None:
    """Null for a folder, and for a file that is binary or huge."""
    return await Undo(caller.runs, caller.account, id).diff(run, path)


@router.get("/changes/file", response_class=Response)
async def get_changed_file(caller: Caller, id: str, path: str, run: str | None = None) -> Response:
    """The file as the run left it."""
    chunks = _chunks(await Undo(caller.runs, caller.account, id).open(run, path))
    headers = {"X-Content-Type-Options": "nosniff"}
    # Anything else is a download, so that a page that a run wrote can never run as Deskhand's own.
    if not (media_type := INLINE_TYPES.get(os.path.splitext(path)[1].lower())):
        headers["Content-Disposition"] = f"attachment; filename*=utf-8''{quote(os.path.basename(path))}"
    return StreamingResponse(chunks, media_type=media_type or "application/octet-stream", headers=headers)


@router.post("/undo")
async def undo_run(caller: Caller, id: str, request: RestoreRequest | None = None) -> RestoreResult:
    return await Undo(caller.runs, caller.account, id).restore("undo", request or RestoreRequest())


@router.post("/redo")
async def redo_run(caller: Caller, id: str, request: RestoreRequest | None = None) -> RestoreResult:
    return await Undo(caller.runs, caller.account, id).restore("redo", request or RestoreRequest())
