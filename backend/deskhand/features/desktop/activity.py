"""How many runs work and wait, and what to announce, each time that either changes."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, Sequence
from functools import partial

from sqlalchemy import Connection, select

from deskhand.agent.state import UNDER_WAY
from deskhand.base.account import Account
from deskhand.base.tables import conversations
from deskhand.features.desktop.announcing import latest_announcement
from deskhand.protocol.desktop import Activity
from deskhand.runtime.runs import Runs

# The bus tells of an interrupted run just before the backend takes it over, and not again afterwards.
TAKEOVER_SECONDS = 2


async def _count(account: Account) -> tuple[Activity, bool]:
    """Also says whether any run is interrupted."""
    row, installation = conversations.c, account.installation
    query = select(row.status, row.holder).where(row.owner == account.id, row.status.in_(UNDER_WAY))

    def read(connection: Connection) -> tuple[Activity, bool]:
        rows = connection.execute(query).all()
        alive = [installation.presence.is_alive(holder) for status, holder in rows if status == "running"]
        return Activity(running=sum(alive), waiting=len(rows) - len(alive)), not all(alive)

    return await installation.database.run(read)


async def _changed_since(account: Account, since: float) -> Sequence[str]:
    row = conversations.c
    query = select(row.id).where(row.owner == account.id, row.updated_at >= since).order_by(row.updated_at)
    return await account.installation.database.run(lambda connection: connection.scalars(query).all())


async def follow(runs: Runs, account: Account, since: float | None = None) -> AsyncGenerator[Activity]:
    """Starts with the counts. Nothing is announced that happened before `since`, which is by default now."""
    since, counts = since or time.time(), None
    standing: set[str] = set()
    told: set[str] = set()
    changed: str | None = None
    with runs.bus.changes(account.id) as changes:
        for missed in await _changed_since(account, since):
            changes.put_nowait(missed)
        while True:
            activity, interrupted = await _count(account)
            if changed:
                read = partial(latest_announcement, conversation=changed, since=since)
                latest = await account.installation.database.run(read)
                if latest and latest.id not in told:
                    told.add(latest.id)
                    standing.add(changed)
                    activity.announcement = latest
                elif not latest and changed in standing:
                    standing.remove(changed)
                    activity.withdrawn = changed
            look_again = interrupted and (changed or counts is None)
            if activity.announcement or activity.withdrawn or counts != (activity.running, activity.waiting):
                counts = activity.running, activity.waiting
                yield activity
            changed = None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(TAKEOVER_SECONDS if look_again else None):
                    changed = await changes.get()
