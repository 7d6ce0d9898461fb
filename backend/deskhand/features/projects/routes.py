"""Projects, the keeping of conversations and the user folder, over HTTP."""

import asyncio

from fastapi import APIRouter

from deskhand.base.problems import Problem
from deskhand.base.tables import conversations
from deskhand.features.projects import editing, moving, removing
from deskhand.features.projects.joining import all_projects
from deskhand.protocol.events import Titled
from deskhand.protocol.projects import (
    ConversationChange,
    Project,
    ProjectRequest,
    UserFolder,
    UserFolderChoice,
)
from deskhand.protocol.resources import Conversation
from deskhand.runtime import placing
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter()


@router.get("/projects")
async def list_projects(caller: Caller) -> list[Project]:
    rows = sorted(await all_projects(caller.account), key=lambda row: row.name.casefold())
    return await asyncio.to_thread(lambda: list(map(editing.described, rows)))


@router.post("/projects")
async def add_project(caller: Caller, request: ProjectRequest) -> Project:
    return await editing.add(caller.runs, caller.account, request)


@router.put("/projects/{id}")
async def change_project(caller: Caller, id: str, request: ProjectRequest) -> Project:
    return await editing.change(caller.runs, caller.account, id, request)


@router.delete("/projects/{id}", status_code=204)
async def remove_project(caller: Caller, id: str) -> None:
    await editing.remove(caller.runs, caller.account, id)


@router.patch("/conversations/{id}")
async def change_conversation(caller: Caller, id: str, change: ConversationChange) -> Conversation:
    await caller.conversations.get(id)
    if change.title is not None:
        if not (title := editing.one_line(change.title)):
            raise Problem("The title is empty; type one.", "标题为空，请输入标题。")
        await caller.runs.record(caller.account, id, Titled(title=title, chosen=True))
    if marks := change.model_dump(exclude={"title"}, exclude_none=True):
        mark = conversations.update().where(conversations.c.id == id).values(marks)
        await caller.runs.installation.database.run(lambda connection: connection.execute(mark).close())
        caller.runs.bus.announce(caller.account.id, id)
    return await caller.conversations.get(id)


@router.delete("/conversations/{id}", status_code=204)
async def remove_conversation(caller: Caller, id: str) -> None:
    await removing.remove(caller.runs, caller.account, id)


@router.get("/user-folder")
def get_user_folder(caller: Caller) -> UserFolder:
    path, default = placing.user_folder(caller.account), placing.default_user_folder(caller.account)
    return UserFolder(path=str(path), default=str(default), folders=len(moving.dated_folders(path)))


@router.put("/user-folder", dependencies=ADMINISTRATORS)
async def move_user_folder(caller: Caller, choice: UserFolderChoice) -> UserFolder:
    await moving.move(caller.runs, caller.account, choice.path)
    return await asyncio.to_thread(get_user_folder, caller)
