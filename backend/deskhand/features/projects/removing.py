"""Deleting a conversation for good. The files in its folder, its usage and its audit entries stay."""

import asyncio
import contextlib
import os
import shutil
import time

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, Select, select

from deskhand.agent.conversations import DATED, Conversations
from deskhand.base import tables
from deskhand.base.account import Account
from deskhand.base.problems import Conflict
from deskhand.features.projects.claiming import claiming
from deskhand.guard.checkpoints.rehoming import drop_runs, empty_journal
from deskhand.protocol.resources import Conversation
from deskhand.runtime.feature import purge
from deskhand.runtime.holdings import PATIENCE_SECONDS
from deskhand.runtime.runs import Runs

OWN_ROWS = (tables.events, tables.open_requests, tables.commands, tables.partial_replies, tables.grants)


def _beside(conversation: Conversation) -> Select[str]:
    row = tables.conversations.c
    return select(row.id).where(row.workspace == conversation.workspace, row.id != conversation.id)


def _runs_of_its_own(connection: Connection, conversation: Conversation) -> set[str]:
    """A fork shares the runs that it copied, and can still undo them."""
    events = tables.events.c

    def runs(whose: ColumnElement[bool]) -> set[str]:
        query = select(events.payload).where(whose, events.type == "run_started")
        return {from_json(payload)["run"] for payload in connection.scalars(query)}

    return runs(events.conversation == conversation.id) - runs(events.conversation.in_(_beside(conversation)))


async def _erase(runs: Runs, account: Account, conversation: Conversation) -> None:
    """The rows go last: after a crash the conversation is still listed, and can be deleted again."""
    id, database, store = conversation.id, account.installation.database, Conversations(account)
    if await store.events_of(id, "files_changed") and (
        own := await database.run(lambda connection: _runs_of_its_own(connection, conversation))
    ):
        await asyncio.to_thread(drop_runs, account, own)
        await runs.guard(account).checkpoints.clean_up()
        await asyncio.to_thread(empty_journal, account)
    await asyncio.to_thread(shutil.rmtree, store.files(id), ignore_errors=True)

    def delete(connection: Connection) -> bool:
        purge(runs.features, connection, id, None)
        for table in OWN_ROWS:
            connection.execute(table.delete().where(table.c.conversation == id))
        connection.execute(tables.conversations.delete().where(tables.conversations.c.id == id))
        return connection.scalar(_beside(conversation).limit(1)) is None

    if await database.run(delete) and DATED.fullmatch(os.path.basename(conversation.workspace)):
        with contextlib.suppress(OSError):  # it is not empty
            os.rmdir(conversation.workspace)


async def remove(runs: Runs, account: Account, id: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    await runs.stop(account, id)
    async with contextlib.AsyncExitStack() as stack:
        while True:
            try:
                await stack.enter_async_context(claiming(runs, account, {id}))
                break
            except Conflict:  # whoever stopped it has not let go yet
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.02)
        await _erase(runs, account, await Conversations(account).get(id))
    runs.bus.announce(account.id, id)
    await account.installation.database.forget_deleted()
