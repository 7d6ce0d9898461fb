"""Making what is on record follow folders that have moved. Doing it twice changes nothing more."""

import asyncio
import os
from collections.abc import Collection, Mapping
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Column, Connection, Table, select

from deskhand.base.account import Account
from deskhand.base.tables import conversations, events, grants, projects
from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.checkpoints.rehoming import repoint_runs
from deskhand.runtime.runs import Runs

# What undo reads. What the model was told stays, and its next run is told the new folder.
OF_FILES = ("files_changed", "files_restored", "receipt")


class Moves:
    """Folders' new places, by their old ones."""

    def __init__(self, places: Mapping[str, str]) -> None:
        self._places = places

    def __call__(self, path: str) -> str:
        old = next((place for place in (path, *ancestors(path)) if place in self._places), None)
        return path if old is None else self._places[old] + path[len(old) :]

    def within(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.within(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(self.within, value))
        return self(value) if isinstance(value, str) and os.path.isabs(value) else value


async def working_in(account: Account, moves: Moves) -> set[str]:
    query = select(conversations.c.id, conversations.c.workspace).where(conversations.c.owner == account.id)
    rows = await account.installation.database.run(lambda connection: connection.execute(query).all())
    return await asyncio.to_thread(lambda: {id for id, folder in rows if moves(folder) != folder})


def _column(connection: Connection, table: Table, column: Column[str], owner: str, moves: Moves) -> None:
    query = select(table.c.id, column).where(table.c.owner == owner, column.is_not(None))
    for id, path in connection.execute(query).all():
        if (moved := moves(path)) != path:
            connection.execute(table.update().where(table.c.id == id).values({column: moved}))


def _events(connection: Connection, conversation: str, moves: Moves) -> set[str]:
    """Returns the runs that they tell of."""
    runs, own = set(), events.c.conversation == conversation
    query = select(events.c.number, events.c.payload).where(own, events.c.type.in_(OF_FILES))
    for number, payload in connection.execute(query).all():
        event = from_json(payload)
        runs.add(event["run"])
        if (moved := moves.within(event)) != event:
            replace = events.update().where(own, events.c.number == number)
            connection.execute(replace.values(payload=to_json(moved).decode()))
    return runs


async def repoint(
    runs: Runs, account: Account, ids: Collection[str], moves: Moves, *, with_grants: bool
) -> None:
    """The conversations' own rows go last, so that `working_in` finds them again after a crash."""
    database, changed = account.installation.database, set[str]()
    for id in ids:  # a transaction each, so that other runs are not held up

        def rewrite(connection: Connection, id: str = id) -> set[str]:
            return _events(connection, id, moves)

        changed |= await database.run(rewrite)
    if changed:
        await asyncio.to_thread(repoint_runs, account, changed, moves)
    columns = [conversations.c.workspace, projects.c.folder]
    columns += [grants.c.workspace, grants.c.target] if with_grants else []

    def write(connection: Connection) -> None:
        for column in columns:
            _column(connection, column.table, column, account.id, moves)

    await database.run(write)
    for id in ids:
        runs.bus.announce(account.id, id)
