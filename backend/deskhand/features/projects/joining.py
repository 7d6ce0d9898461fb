"""Which project a run belongs to, and what that gives it. Every run starts here, so it loads little."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Row, select

from deskhand.base.account import Account
from deskhand.base.problems import NotFound, Problem
from deskhand.base.tables import conversations, projects
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.resources import Conversation, RunRequest
from deskhand.runtime.feature import Placement
from deskhand.runtime.runs import Runs

TOPIC = "instructions for this project"


def journal_of(account: Account) -> Path:
    """It exists while the user folder is being moved, and after a move that was cut short."""
    return account.folder / "moving.json"


async def all_projects(account: Account) -> list[Row[Any]]:
    query = select(projects).where(projects.c.owner == account.id)
    return await account.installation.database.run(lambda connection: list(connection.execute(query)))


def named(rows: list[Row[Any]], name: str) -> Row[Any]:
    """By its id or its name."""
    for row in sorted(rows, key=lambda row: row.id != name):
        if row.id == name or row.name.casefold() == name.casefold():
            return row
    raise NotFound(
        f"There is no project {name}; `deskhand project` shows those that exist.",
        f"项目 {name} 不存在，可用 `deskhand project` 查看已有项目。",
    )


def _notes(instructions: str, known: Mapping[str, str]) -> dict[str, str]:
    if instructions:
        return {TOPIC: f"The user's {TOPIC}:\n{instructions}"}
    return {TOPIC: f"The user has removed their {TOPIC}."} if TOPIC in known else {}


def _of_new(rows: list[Row[Any]], request: RunRequest) -> Row[Any] | None:
    if request.project is None:
        folder = request.workspace and str(existing_folder(request.workspace))
        return next((row for row in rows if row.folder == folder), None)
    project = named(rows, request.project)
    if not os.path.isdir(project.folder):
        raise Problem(
            f"The folder of {project.name}, {project.folder}, is gone; put it back, or choose another.",
            f"项目 {project.name} 的文件夹 {project.folder} 已不存在，请将它恢复，或为项目另选文件夹。",
        )
    if request.workspace and existing_folder(request.workspace) != existing_folder(project.folder):
        raise Problem(
            f"{project.name} works in {project.folder}; name the project or a folder, not both.",
            f"项目 {project.name} 的文件夹是 {project.folder}，项目和文件夹只需指定一个。",
        )
    return project


async def place(
    runs: Runs, account: Account, request: RunRequest, existing: Conversation | None
) -> Placement:
    if journal_of(account).exists():
        from deskhand.features.projects.moving import before_run

        await before_run(
            runs, account, existing.workspace if existing else request.workspace, request.project
        )
    rows = await all_projects(account)
    if existing is None:
        project = _of_new(rows, request)
    else:
        project = next((row for row in rows if row.id == existing.project), None)
        if request.project and named(rows, request.project) is not project:
            raise Problem(
                "This conversation is not in that project; start a new one there.",
                "此对话不属于该项目，请在该项目中新建对话。",
            )
        if existing.archived:
            back = conversations.update().where(conversations.c.id == existing.id).values(archived=False)
            await account.installation.database.run(lambda connection: connection.execute(back).close())
    if project is None:
        return Placement(request, partial(_notes, ""))
    filled = {"project": project.id, "mode": request.mode or project.mode}
    if existing is None:
        filled |= {"workspace": project.folder, "model": request.model or project.model}
    return Placement(request.model_copy(update=filled), partial(_notes, project.instructions))
