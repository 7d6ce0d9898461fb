"""Noticing what other processes that share the database have done, or left undone."""

import asyncio
import logging
import time

from pydantic_core import from_json
from sqlalchemy import Connection, Row, bindparam, select

from deskhand.agent.conversations import Conversations
from deskhand.base.tables import commands, conversations, events
from deskhand.runtime.runs import Runs

BUSY_SECONDS = 0.2
IDLE_SECONDS = 2.0
# An update's time is taken a little before it is committed.
OVERLAP_SECONDS = 5
# A run that was left for longer waits for the user: they may no longer want it, or expect it.
RECENT_SECONDS = 15 * 60

_ROW = conversations.c
_COMMANDED = _ROW.id.in_(select(commands.c.conversation))
_OF_INTEREST = select(_ROW.id, _ROW.owner, _ROW.status, _ROW.holder, _ROW.updated_at, _COMMANDED).where(
    (_ROW.status == "running") | (_ROW.updated_at > bindparam("since")) | _COMMANDED
)


class Lookout:
    """A backend takes over every run that was interrupted lately; a command, only the one that it follows."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._serving = runs.serving
        self._updated: dict[str, float] = {}
        self._alive: set[str] = set()
        self._left: set[tuple[str, float]] = set()

    async def keep(self) -> None:
        looked = time.time()
        while True:
            since, looked = looked - OVERLAP_SECONDS, time.time()
            try:
                await self._look(since)
            except Exception:
                logging.getLogger(__name__).exception("Looking for interrupted runs failed")
            busy = self._alive or self._runs.holdings.drivers or not self._serving
            await asyncio.sleep(BUSY_SECONDS if busy else IDLE_SECONDS)

    async def _look(self, since: float) -> None:
        def read(connection: Connection) -> list[Row[str, str, str, str, float, bool]]:
            return list(connection.execute(_OF_INTEREST, {"since": since}))

        runs, installation = self._runs, self._runs.installation
        rows = await installation.database.run(read)
        alive = set()
        for id, owner, status, holder, updated_at, commanded in rows:
            if driver := runs.holdings.drivers.get(id):
                if commanded:
                    driver.wake()
                continue
            if installation.presence.is_alive(holder):
                alive.add(id)
            channel, changed = runs.bus.channels.get(id), self._updated.get(id) != updated_at
            if changed or (id in self._alive) != (id in alive):
                runs.bus.announce(owner, id)
            if channel and (changed or id in alive or id in self._alive):
                channel.reread()
            if id in alive or not (self._serving or (channel and channel.inboxes)):
                continue
            if commanded or (
                status == "running" and (id in self._alive or await self._is_recent(id, updated_at))
            ):
                await runs.holdings.adopt(Conversations(installation.account(owner)), id, proceed=True)
        self._updated, self._alive = {row.id: row.updated_at for row in rows}, alive

    async def _is_recent(self, id: str, updated_at: float) -> bool:
        if (id, updated_at) in self._left:
            return False
        last = select(events.c.payload).where(events.c.conversation == id).order_by(events.c.number.desc())
        payload = await self._runs.installation.database.run(
            lambda connection: connection.scalar(last.limit(1))
        )
        if time.time() - from_json(payload or "{}").get("at", 0) < RECENT_SECONDS:
            return True
        self._left.add((id, updated_at))
        return False
