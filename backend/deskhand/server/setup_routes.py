"""Choosing a folder."""

import os

from fastapi import APIRouter

from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.resources import Folder

router = APIRouter(prefix="/api")


@router.get("/folders")
def list_folders(path: str = "") -> Folder:
    folder = existing_folder(path or "~")
    try:
        with os.scandir(folder) as entries:
            names = [storable(e.name) for e in entries if not e.name.startswith(".") and os.path.isdir(e)]
    except OSError as error:
        raise Problem(
            f"Cannot open {folder} ({error.strerror}); choose another folder.",
            f"无法打开 {folder}（{error.strerror}），请选择其他文件夹。",
        ) from error
    parent = None if folder.parent == folder else str(folder.parent)
    return Folder(path=str(folder), parent=parent, folders=sorted(names, key=str.casefold))
