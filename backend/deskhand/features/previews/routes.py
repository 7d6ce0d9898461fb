"""A file of the workspace over HTTP: what it is, its bytes, its text, its rows and its last change."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

from fastapi import APIRouter, Depends, Query
from starlette.responses import FileResponse, Response

from deskhand.base.problems import NotFound
from deskhand.base.text import storable
from deskhand.features.previews import frames
from deskhand.features.previews.editing import read_text, save_text
from deskhand.features.previews.kept import Kept
from deskhand.features.previews.opening import MEDIA_TYPES, facts, open_file
from deskhand.features.previews.rows import Rows
from deskhand.features.undo.service import Undo
from deskhand.features.workbench.service import locate, spelled
from deskhand.protocol.changes import FilesChanged
from deskhand.protocol.effects import Diff
from deskhand.protocol.previews import FileFacts, FileRows, FileText, SaveText
from deskhand.runtime.caller import Caller

router = APIRouter()
router.include_router(frames.router)

PREVIEW = "/conversations/{id}/preview"
# What sets an attachment's stored name apart from others of the same name.
STORED_PREFIX = re.compile("^[0-9a-f]{8}-")
T = TypeVar("T")


@dataclass(frozen=True)
class _File:
    path: Path
    shown: str
    name: str
    kept: Kept

    async def rows(self, table: bool, ask: Callable[[Rows, BinaryIO], T]) -> T:
        def read() -> T:
            with open_file(self.path) as file:
                return ask(self.kept.rows(self.path, file, table), file)

        return await asyncio.to_thread(read)


async def _file(caller: Caller, id: str, path: str) -> _File:
    workspace, found = await locate(caller.conversations, id, path)
    name = STORED_PREFIX.sub("", found.name) if workspace.is_own_file(found) else found.name
    return _File(found, spelled(workspace.show(found)), storable(name), caller.runs.services.get(Kept))


File = Annotated[_File, Depends(_file)]
Start = Annotated[int, Query(ge=0)]


@router.get(PREVIEW)
async def get_file_facts(file: File) -> FileFacts:
    return await asyncio.to_thread(facts, file.path, file.shown)


@router.get(f"{PREVIEW}/attachment")
async def get_attachment_path(caller: Caller, id: str, file: str) -> str:
    """The `path` by which the other routes know an attachment's `file`."""
    return (await _file(caller, id, str(caller.conversations.files(id) / file))).shown


@router.get(f"{PREVIEW}/bytes", response_class=Response)
async def get_file_bytes(file: File) -> Response:
    """Takes a Range. It is always a download, so that no file can run as a page of Deskhand's own."""
    await asyncio.to_thread(lambda: open_file(file.path).close())
    media_type = MEDIA_TYPES.get(file.path.suffix.lower(), "application/octet-stream")
    headers = {"Cache-Control": "no-store", "Content-Security-Policy": "sandbox; default-src 'none'"}
    return FileResponse(file.path, headers=headers, media_type=media_type, filename=file.name)


@router.get(f"{PREVIEW}/text")
async def get_file_text(file: File) -> FileText:
    return await asyncio.to_thread(read_text, file.path)


@router.put(f"{PREVIEW}/text")
async def save_file_text(file: File, request: SaveText) -> FileText:
    return await asyncio.to_thread(save_text, file.path, request)


@router.get(f"{PREVIEW}/rows")
async def get_file_rows(
    file: File, table: bool = False, start: Start = 0, count: Annotated[int, Query(ge=1, le=1000)] = 100
) -> FileRows:
    return await file.rows(table, lambda rows, opened: rows.page(opened, start, count))


@router.get(f"{PREVIEW}/count")
async def count_file_rows(file: File, table: bool = False) -> int:
    return await file.rows(table, Rows.count)


@router.get(f"{PREVIEW}/line")
async def find_line_row(file: File, line: Annotated[int, Query(ge=1)], table: bool = False) -> int | None:
    """The row at which a line starts."""
    return await file.rows(table, lambda rows, opened: rows.row_of(opened, line))


@router.get(f"{PREVIEW}/find")
async def find_text_row(
    file: File,
    text: Annotated[str, Query(min_length=1, max_length=500)],
    table: bool = False,
    start: Start = 0,
) -> int | None:
    """The next row that holds the text."""
    return await file.rows(table, lambda rows, opened: rows.find(opened, text, start))


@router.get(f"{PREVIEW}/diff")
async def get_last_change(caller: Caller, id: str, file: File) -> Diff | None:
    """What the last run that changed the file did to it. Null if the file is binary or huge."""
    payloads = await caller.conversations.events_of(id, "files_changed")
    wanted = str(file.path)

    def runs() -> list[str]:
        steps = map(FilesChanged.model_validate_json, reversed(payloads))
        return list(dict.fromkeys(s.run for s in steps if any(c.path == wanted for c in s.changes)))

    for run in await asyncio.to_thread(runs):
        try:
            return await Undo(caller.runs, caller.account, id).diff(run, wanted)
        except NotFound:
            continue  # it left the file as it had found it
    raise NotFound(
        f"No run of this conversation has changed {file.shown}; open the file itself to read it.",
        f"此对话的运行没有更改过 {file.shown}，可直接打开文件查看。",
    )
