"""Noticing what other processes that share the database have done, or left undone."""

import asyncio
import logging
import time

from sqlalchemy import Connection, Row, bindparam, select

from deskhand.agent.conversations import Conversations
from deskhand.base.tables import commands, conversations
from deskhand.runtime.runs import Runs

BUSY_SECONDS = 0.2
IDLE_SECONDS = 1.0
# An update's time is taken a little before it is committed.
OVERLAP_SECONDS = 5

_ROW = conversations.c
_OF_INTEREST = select(_ROW.id, _ROW.owner, _ROW.status, _ROW.holder, _ROW.updated_at).where(
    (_ROW.status == "running")
    | (_ROW.updated_at > bindparam("since"))
    | _ROW.id.in_(select(commands.c.conversation))
)


async def keep_lookout(runs: Runs, *, adopt_all: bool) -> None:
    """A backend takes over every interrupted run; a command, only the one that it is following."""
    seen: dict[str, float] = {}
    looked = time.time()
    while True:
        since, looked = looked - OVERLAP_SECONDS, time.time()
        try:
            seen = await _look(runs, since, seen, adopt_all)
        except Exception:
            logging.getLogger(__name__).exception("Looking for interrupted runs failed")
        await asyncio.sleep(BUSY_SECONDS if seen or not adopt_all else IDLE_SECONDS)


async def _look(runs: Runs, since: float, seen: dict[str, float], adopt_all: bool) -> dict[str, float]:
    def read(connection: Connection) -> tuple[list[Row[str, str, str, str, float]], set[str]]:
        rows = list(connection.execute(_OF_INTEREST, {"since": since}))
        return rows, set(connection.scalars(select(commands.c.conversation)))

    installation = runs.installation
    rows, commanded = await installation.database.run(read)
    for id, owner, status, holder, updated_at in rows:
        if driver := runs.drivers.get(id):
            if id in commanded:
                driver.wake()
            continue
        channel = runs.bus.channels.get(id)
        changed = seen.get(id) != updated_at
        if changed:
            runs.bus.announce(owner, id)
        if channel and (changed or status == "running"):
            channel.reread()
        wanted = adopt_all or bool(channel and channel.inboxes)
        if wanted and (status == "running" or id in commanded) and not installation.presence.is_alive(holder):
            await runs.adopt(Conversations(installation.account(owner)), id, proceed=True)
    return {row.id: row.updated_at for row in rows}
