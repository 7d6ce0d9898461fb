"""What the user has allowed for longer than one call."""

import os
import time
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, and_, select, true

from deskhand.base.account import Account
from deskhand.base.problems import NotFound
from deskhand.base.tables import grants
from deskhand.guard.audit import Audit, write_rows
from deskhand.protocol.safety import Grant, GrantRequest


class Grants:
    def __init__(self, account: Account, audit: Audit) -> None:
        self._account = account
        self._audit = audit
        self._database = account.installation.database

    def _find(self, connection: Connection, condition: ColumnElement[bool]) -> list[Grant]:
        query = select(grants).where(grants.c.owner == self._account.id, condition)
        rows = connection.execute(query.order_by(grants.c.created_at.desc()))
        return [Grant.model_validate(row, from_attributes=True) for row in rows]

    async def all(self) -> list[Grant]:
        return await self._database.run(lambda connection: self._find(connection, true()))

    async def in_force(self, conversation: str, workspace: str) -> list[Grant]:
        """Read for each decision that needs them, so that a revocation holds at once."""
        condition = (
            (grants.c.scope == "always")
            | ((grants.c.scope == "project") & (grants.c.workspace == workspace))
            | ((grants.c.scope == "conversation") & (grants.c.conversation == conversation))
        )
        return await self._database.run(lambda connection: self._find(connection, condition))

    def write(self, connection: Connection, requests: Sequence[GrantRequest]) -> list[Grant]:
        """For the transaction that logs the approval. Granting the same again changes nothing."""
        made = []
        for request in requests:
            same = {
                "kind": request.kind,
                "target": request.target,
                "scope": request.scope,
                "conversation": request.conversation if request.scope == "conversation" else None,
                "workspace": request.workspace if request.scope != "always" else None,
            }
            condition = and_(*(grants.c[name] == value for name, value in same.items()))
            if not (found := self._find(connection, condition)):
                row = same | {"id": os.urandom(6).hex(), "created_at": time.time()}
                connection.execute(grants.insert().values(owner=self._account.id, **row))
                found = [Grant.model_validate(row)]
                self._record(connection, found[0], "granted")
            made.append(found[0])
        return made

    async def add(self, request: GrantRequest) -> Grant:
        return await self._database.run(lambda connection: self.write(connection, [request])[0])

    async def revoke(self, id: str) -> None:
        def delete(connection: Connection) -> None:
            for grant in self._find(connection, grants.c.id == id):
                connection.execute(grants.delete().where(grants.c.id == id))
                return self._record(connection, grant, "revoked")
            raise NotFound(
                f"There is no grant {id}; `deskhand grants` shows those that exist.",
                f"授权 {id} 不存在，可用 `deskhand grants` 查看已有授权。",
            )

        await self._database.run(delete)

    def _record(self, connection: Connection, grant: Grant, decision: str) -> None:
        target = f"{grant.target} ({grant.workspace if grant.scope == 'project' else grant.scope})"
        row = self._audit.row(
            kind=grant.kind, target=target, decision=decision, conversation=grant.conversation
        )
        write_rows(connection, [row])
