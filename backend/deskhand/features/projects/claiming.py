"""Taking the leases of many conversations at once, without reading their logs."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from sqlalchemy import Connection, bindparam, select

from deskhand.base.account import Account
from deskhand.base.problems import Conflict
from deskhand.base.tables import conversations
from deskhand.runtime.runs import Runs

_ROW = conversations.c
_LEASE = conversations.update().where(_ROW.id == bindparam("claimed"), _ROW.epoch == bindparam("was"))


def _at_work(title: str) -> Conflict:
    return Conflict(
        f"“{title}” has a run or a background job under way; let it finish, or stop it first.",
        f"“{title}”还有未结束的运行或后台任务，请等待完成或先停止它。",
    )


@asynccontextmanager
async def claiming(runs: Runs, account: Account, ids: Collection[str]) -> AsyncIterator[None]:
    """No run starts in them meanwhile. One that only waits counts as at work: its request names paths."""
    installation, background = account.installation, runs.guard(account).background
    leases: list[dict[str, object]] = []

    def claim(connection: Connection) -> None:
        query = select(_ROW.id, _ROW.title, _ROW.status, _ROW.holder, _ROW.epoch).where(
            _ROW.owner == account.id
        )
        for row in connection.execute(query).all():
            if row.id not in ids:
                continue
            held = installation.presence.is_alive(row.holder)
            if held or row.status in ("running", "waiting") or background.folders(row.id):
                raise _at_work(row.title)
            taken = _LEASE.values(holder=installation.presence.id, epoch=row.epoch + 1)
            if not connection.execute(taken, {"claimed": row.id, "was": row.epoch}).rowcount:
                raise _at_work(row.title)
            leases.append({"claimed": row.id, "was": row.epoch + 1})

    await runs.holdings.settle()
    await installation.database.run(claim)
    try:
        yield
    finally:
        if leases:
            release = _LEASE.values(holder=None)
            await installation.database.run(lambda connection: connection.execute(release, leases).close())
