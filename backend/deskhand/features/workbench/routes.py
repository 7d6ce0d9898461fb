"""The file tree over HTTP."""

import asyncio
import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query
from starlette.responses import Response, StreamingResponse

from deskhand.base.problems import Problem
from deskhand.features.workbench import downloading, editing
from deskhand.features.workbench.faults import explained
from deskhand.features.workbench.finding import Finder
from deskhand.features.workbench.listing import list_folder
from deskhand.features.workbench.mentions import mentioned_file
from deskhand.features.workbench.service import locate, workspace_of
from deskhand.guard.workspace import Workspace, existing_folder
from deskhand.protocol.workbench import (
    EntryRenaming,
    FolderListing,
    FoundFile,
    MentionedFile,
    Mentions,
    NewEntry,
)
from deskhand.runtime.caller import Caller

router = APIRouter()


@router.get("/workspace/find")
async def find_files(
    caller: Caller,
    conversation: str | None = None,
    folder: str | None = None,
    query: Annotated[str, Query(max_length=200)] = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> list[FoundFile]:
    """Files and folders whose paths hold the query's letters in order, best first, less what git ignores."""
    if conversation:
        workspace = await workspace_of(caller.conversations, conversation)
    elif folder:
        workspace = caller.conversations.workspace("", await asyncio.to_thread(existing_folder, folder))
    else:
        raise Problem("Say where to look: give a conversation or a folder.", "请指定要查找的对话或文件夹。")
    return await caller.runs.services.get(Finder).find(workspace, query, limit)


@router.get("/conversations/{id}/tree")
async def list_tree_folder(
    caller: Caller, id: str, path: str = "", first: Annotated[int | None, Query(ge=1)] = None
) -> FolderListing:
    """Folders, then files: all of them, or only the `first` so many."""
    workspace, folder = await locate(caller.conversations, id, path)
    with explained(path or workspace.path.name):
        return await asyncio.to_thread(list_folder, workspace, folder, first)


async def _to_edit(caller: Caller, id: str) -> Workspace:
    workspace = await workspace_of(caller.conversations, id)
    caller.runs.services.get(Finder).forget(workspace)
    return workspace


@router.post("/conversations/{id}/tree", status_code=204)
async def create_tree_entry(caller: Caller, id: str, entry: NewEntry) -> None:
    """An empty file or folder, and the folders that lead to it."""
    await asyncio.to_thread(editing.create, await _to_edit(caller, id), entry.path, folder=entry.folder)


@router.patch("/conversations/{id}/tree", status_code=204)
async def rename_tree_entry(caller: Caller, id: str, renaming: EntryRenaming) -> None:
    """Never overwrites."""
    await asyncio.to_thread(editing.rename, await _to_edit(caller, id), renaming.path, renaming.to)


@router.delete("/conversations/{id}/tree", status_code=204)
async def delete_tree_entry(caller: Caller, id: str, path: str, permanently: bool = False) -> None:
    """To the system's trash. Where there is none, the answer is 409 unless `permanently` is set."""
    await asyncio.to_thread(editing.delete, await _to_edit(caller, id), path, permanently=permanently)


def _download(workspace: Workspace, path: Path) -> Response:
    name = os.fsencode(path.name).decode(errors="replace")
    if path.is_dir():
        name, kind, content = f"{name}.zip", "application/zip", downloading.zipped(workspace, path)
    else:
        kind, content = "application/octet-stream", downloading.chunks(downloading.open_file(path))
    headers = {
        "Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(content, media_type=kind, headers=headers)


@router.get("/conversations/{id}/tree/download", response_class=Response)
async def download_tree_entry(caller: Caller, id: str, path: str = "") -> Response:
    """A file as it is, or a folder as a ZIP archive."""
    workspace, found = await locate(caller.conversations, id, path)
    with explained(path):
        return await asyncio.to_thread(_download, workspace, found)


@router.post("/conversations/{id}/tree/mentions")
async def find_mentioned_files(caller: Caller, id: str, mentions: Mentions) -> list[MentionedFile | None]:
    """For each text, the file that it names, if there is one."""
    workspace = await workspace_of(caller.conversations, id)
    return await asyncio.to_thread(lambda: [mentioned_file(workspace, text) for text in mentions.texts])
