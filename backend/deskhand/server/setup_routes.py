"""Choosing a model and a folder."""

import os

from fastapi import APIRouter

from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.guard.workspace import existing_folder
from deskhand.models.client import list_models
from deskhand.models.setup import chosen_model, current_setup, save_choice, try_model
from deskhand.protocol.resources import Folder
from deskhand.protocol.setup import ModelChoice, Setup
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/api")


@router.get("/setup")
async def get_setup(caller: Caller) -> Setup:
    return await current_setup(caller.account)


@router.put("/setup/model")
async def choose_model(caller: Caller, choice: ModelChoice) -> Setup:
    await save_choice(caller.account, choice)
    return await current_setup(caller.account)


@router.post("/setup/test", status_code=204)
async def test_model(caller: Caller, choice: ModelChoice) -> None:
    await try_model(await chosen_model(caller.account, choice), caller.runs.connections)


@router.post("/setup/models")
async def list_provider_models(caller: Caller, choice: ModelChoice) -> list[str]:
    return await list_models(await chosen_model(caller.account, choice), caller.runs.connections)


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
