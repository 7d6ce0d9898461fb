"""Backups hold every user's data, so all of this is the owner's alone."""

import asyncio
import os
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request
from fastapi.responses import FileResponse

from deskhand.base.account import OWNER
from deskhand.base.problems import Conflict, NotFound, Problem
from deskhand.base.swapping import in_use
from deskhand.base.trees import remove_tree
from deskhand.features.backups.watching import state
from deskhand.protocol.backups import Backup, BackupRequest, DataState, RestoreBackup, Restored
from deskhand.runtime.backups.standing import Standing
from deskhand.runtime.caller import Caller

BYTES = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}
UploadId = Annotated[str, Query(pattern=r"^[0-9a-f]{1,32}$")]


async def _owner_only(caller: Caller) -> None:
    if caller.account.id != OWNER:
        raise NotFound("Only the owner can use backups; ask them.", "只有所有者可以使用备份，请联系所有者。")


router = APIRouter(prefix="/backups", dependencies=[Depends(_owner_only)])


def _named(caller: Caller, name: str) -> Backup:
    for backup in list_backups(caller):
        if backup.name == name:
            return backup
    raise NotFound("That backup is no longer here; choose another.", "该备份已不存在，请另选一个。")


def _path(text: str) -> Path:
    if "\0" in text:
        raise Problem("That is not a path; name a file.", "这不是有效的路径，请指定一个文件。")
    return Path(text)


def _incoming(caller: Caller, upload: str) -> Path:
    return caller.runs.installation.home.backups / f".upload-{upload}.tmp"


@router.get("")
def list_backups(caller: Caller) -> list[Backup]:
    from deskhand.features.backups.making import listed

    return listed(caller.runs.installation.home)


@router.post("")
def make_backup(caller: Caller, request: BackupRequest) -> Backup:
    from deskhand.features.backups.making import make

    _path(request.path or "")
    return make(caller.account, request)


@router.get("/state")
async def get_data_state(caller: Caller) -> DataState:
    return state(caller.runs)


@router.put("/upload", status_code=204, openapi_extra=BYTES)
async def send_backup_piece(
    caller: Caller, request: Request, upload: UploadId, offset: Annotated[int, Query(ge=0)] = 0
) -> None:
    """The pieces of one file, in order, under an id that the client chooses."""
    from deskhand.base.snapshots import need_room

    path, piece = _incoming(caller, upload), await request.body()

    def write() -> None:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        need_room(path.parent, len(piece))
        path.touch(mode=0o600)
        with path.open("ab") as file:
            if file.tell() != offset:
                raise Conflict("A piece is missing; choose the file again.", "缺少部分内容，请重新选择文件。")
            file.write(piece)

    await asyncio.to_thread(write)


@router.post("/upload")
def finish_backup_upload(
    caller: Caller, upload: UploadId, name: Annotated[str, Query(max_length=255)]
) -> Backup:
    """Adds it to the backups folder. What is refused is removed."""
    from deskhand.base.staging import fresh_name
    from deskhand.features.backups.making import described

    home, path = caller.runs.installation.home, _incoming(caller, upload)
    if not path.exists():
        raise NotFound("Nothing has arrived; choose the file again.", "未收到任何内容，请重新选择文件。")
    target = home.backups / f"{fresh_name(Path(name).stem)}.zip"
    os.rename(path, target)
    try:
        return described(home, target)
    except Problem as problem:
        target.unlink()
        raise Problem(*(text.replace(target.name, name) for text in (problem.en, problem.zh))) from problem


@router.post("/restore")
async def restore_backup(caller: Caller, request: RestoreBackup, afterwards: BackgroundTasks) -> Restored:
    """Answers once all is checked. The backend then starts again; `state` says when it has."""
    from deskhand.runtime.backups.restoring import Restore

    home, presence = caller.runs.installation.home, caller.runs.installation.presence
    source, standing = _path(request.source), caller.runs.services.get(Standing)
    others = (path.stem for path in home.locks.glob("*.process") if not path.match(f"{os.getpid()}-*"))
    if any(map(presence.is_alive, others)):
        raise in_use()
    restore = await asyncio.to_thread(Restore, home)
    try:
        restored = await asyncio.to_thread(restore.prepare, source, request.passphrase)
    except BaseException:
        await asyncio.to_thread(restore.close)
        raise

    async def restart() -> None:
        standing.restart.set()

    standing.restore = restore
    afterwards.add_task(restart)
    return restored


@router.get("/files/{name}", response_class=FileResponse)
def download_backup(caller: Caller, name: str) -> FileResponse:
    if (backup := _named(caller, name)).kind != "backup":
        raise NotFound("That is a folder; restore it, then back up.", "这是文件夹，请先恢复它再备份。")
    return FileResponse(backup.path, filename=name, media_type="application/zip")


@router.delete("/files/{name}", status_code=204)
def delete_backup(caller: Caller, name: str) -> None:
    backup = _named(caller, name)
    (os.unlink if backup.kind == "backup" else remove_tree)(Path(backup.path))
    if os.path.lexists(backup.path):
        raise Problem(
            f"Some files in {backup.path} cannot be deleted; check who owns them and what uses them.",
            f"{backup.path} 中有些文件无法删除，请检查它们的所有者以及是否被占用。",
        )
