"""The record of every decision, and of who made it. It outlives the conversations that it names."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from deskhand.base.account import Account
from deskhand.base.tables import audit
from deskhand.base.text import storable
from deskhand.protocol.safety import AuditEntry

TARGET_CHARACTERS = 4000
_INSERT = audit.insert()

Row = dict[str, Any]


def write_rows(connection: Connection, rows: Sequence[Row]) -> None:
    if rows:
        connection.execute(_INSERT, rows)


class Audit:
    def __init__(self, account: Account) -> None:
        self._account = account

    def row(
        self,
        *,
        kind: str,
        target: str,
        decision: str,
        by: str = "",
        tool: str = "",
        conversation: str | None = None,
    ) -> Row:
        """For writing in the same transaction as what was decided. `by` is the user unless it is given."""
        return {
            "owner": self._account.id,
            "at": time.time(),
            "conversation": conversation,
            "tool": storable(tool[:64]),
            "kind": kind,
            "target": storable(target[:TARGET_CHARACTERS]),
            "decision": decision,
            "decided_by": by or self._account.id,
        }

    async def record(self, **entry: Any) -> None:
        await self.write([self.row(**entry)])

    async def write(self, rows: Sequence[Row]) -> None:
        await self._account.installation.database.run(lambda connection: write_rows(connection, rows))

    async def find(
        self,
        limit: int,
        before: int | None = None,
        since: float | None = None,
        text: str | None = None,
        **equal: str | None,
    ) -> list[AuditEntry]:
        """Newest first."""
        query = select(audit, audit.c.decided_by.label("by")).where(audit.c.owner == self._account.id)
        query = query.filter_by(**{name: value for name, value in equal.items() if value})
        if before is not None:
            query = query.where(audit.c.id < before)
        if since is not None:
            query = query.where(audit.c.at >= since)
        if text:
            query = query.where(audit.c.target.icontains(text, autoescape=True) | (audit.c.tool == text))
        query = query.order_by(audit.c.id.desc()).limit(limit)
        rows = await self._account.installation.database.run(
            lambda connection: connection.execute(query).all()
        )
        return [AuditEntry.model_validate(row, from_attributes=True) for row in rows]
