"""Adding, changing and removing projects, none of which touches a file."""

import os
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Row, select

from deskhand.agent.conversations import new_id
from deskhand.base.account import Account
from deskhand.base.problems import Conflict, Problem
from deskhand.base.tables import conversations, projects
from deskhand.base.text import storable
from deskhand.features.projects.claiming import claiming
from deskhand.features.projects.joining import all_projects, named
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.projects import NAME_CHARACTERS, Project, ProjectRequest
from deskhand.runtime.repointing import Moves, repoint, working_in
from deskhand.runtime.runs import Runs


def one_line(text: str) -> str:
    return " ".join("".join(c if c >= " " else " " for c in storable(text)).split())


def described(row: Row[Any]) -> Project:
    project = Project.model_validate(row, from_attributes=True)
    project.missing = not os.path.isdir(project.folder)
    return project


def _values(account: Account, request: ProjectRequest, folder: str) -> dict[str, Any]:
    if Path(folder).is_relative_to(account.installation.home.path):
        raise Problem(
            f"{folder} is inside Deskhand's own data; choose another folder.",
            f"{folder} 位于 Deskhand 的数据目录内，请另选文件夹。",
        )
    return {
        "name": one_line(request.name) or one_line(os.path.basename(folder) or folder)[:NAME_CHARACTERS],
        "folder": folder,
        "instructions": storable(request.instructions).strip(),
        "model": one_line(request.model or "") or None,
        "mode": request.mode,
    }


def _check_distinct(connection: Connection, account: Account, id: str, values: dict[str, Any]) -> None:
    for other in connection.execute(
        select(projects).where(projects.c.owner == account.id, projects.c.id != id)
    ).all():
        if other.folder == values["folder"]:
            raise Conflict(
                f"{other.folder} is already the folder of {other.name}; use that project, or another folder.",
                f"{other.folder} 已是项目 {other.name} 的文件夹，请使用该项目，或另选文件夹。",
            )
        if other.name.casefold() == values["name"].casefold():
            raise Conflict(
                f"There is already a project named {other.name}; choose another name.",
                f"已有名为 {other.name} 的项目，请另取名称。",
            )


def _enrol(connection: Connection, which: ColumnElement[bool], project: str | None) -> list[str]:
    ids = list(connection.scalars(select(conversations.c.id).where(which)))
    connection.execute(conversations.update().where(which).values(project=project))
    return ids


async def _save(runs: Runs, account: Account, id: str, values: dict[str, Any], change: Executable) -> Project:
    """Conversations that already work in its folder join it."""
    row = conversations.c
    strays = (row.owner == account.id) & (row.workspace == values["folder"]) & row.project.is_(None)

    def write(connection: Connection) -> list[str]:
        _check_distinct(connection, account, id, values)
        connection.execute(change)
        return _enrol(connection, strays, id)

    for conversation in await account.installation.database.run(write):
        runs.bus.announce(account.id, conversation)
    return described(named(await all_projects(account), id))


async def add(runs: Runs, account: Account, request: ProjectRequest) -> Project:
    id, values = new_id(), _values(account, request, str(existing_folder(request.folder)))
    return await _save(runs, account, id, values, projects.insert().values(id=id, owner=account.id, **values))


async def change(runs: Runs, account: Account, name: str, request: ProjectRequest) -> Project:
    """If its folder is gone, its conversations follow it. Grants do not: the new one may be any folder."""
    old = described(named(await all_projects(account), name))
    folder = old.folder if request.folder == old.folder else str(existing_folder(request.folder))
    values = _values(account, request, folder)
    if old.missing and folder != old.folder:
        database, moves = account.installation.database, Moves({old.folder: folder})
        await database.run(lambda connection: _check_distinct(connection, account, old.id, values))
        ids = await working_in(account, moves)
        async with claiming(runs, account, ids):
            await repoint(runs, account, ids, moves, with_grants=False)
    return await _save(
        runs, account, old.id, values, projects.update().where(projects.c.id == old.id).values(values)
    )


async def remove(runs: Runs, account: Account, name: str) -> None:
    """Its conversations stay, in no project."""
    id = named(await all_projects(account), name).id

    def write(connection: Connection) -> list[str]:
        connection.execute(projects.delete().where(projects.c.id == id))
        return _enrol(connection, conversations.c.project == id, None)

    for conversation in await account.installation.database.run(write):
        runs.bus.announce(account.id, conversation)
