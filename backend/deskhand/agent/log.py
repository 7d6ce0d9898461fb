"""Writing to a conversation's log, which only the holder of its lease may do."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from sqlalchemy import Connection, Executable, Integer, String, bindparam, exists, select

from deskhand.agent import ledger
from deskhand.agent.state import State, status_after
from deskhand.base import tables
from deskhand.base.account import Account
from deskhand.base.problems import Conflict
from deskhand.guard.audit import Row, write_rows
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    RequestAnswered,
    RequestOpened,
    RunEnded,
    Stream,
    Titled,
)

_ROW = tables.conversations.c
_LEASED = (_ROW.id == bindparam("leased")) & (_ROW.epoch == bindparam("lease"))
# One statement both checks the lease and appends.
_APPEND = (
    tables.events.insert()
    .from_select(
        ["conversation", "number", "type", "payload"],
        select(
            _ROW.id, bindparam("n", type_=Integer), bindparam("t", type_=String), bindparam("p", type_=String)
        ).where(_LEASED),
    )
    .execution_options(preserve_rowcount=True)
)


class Audience(Protocol):
    """Whoever is watching the conversation."""

    def event(self, event: Event, payload: str) -> None: ...

    def delta(self, stream: Stream, text: str, call: str | None = None) -> None: ...


class LeaseLost(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "Another Deskhand process has taken over this conversation; continue it there.",
            "另一个 Deskhand 进程已接管此对话，请在那里继续。",
        )


class Log:
    """An event is committed before it changes the state or reaches the audience."""

    def __init__(
        self,
        account: Account,
        conversation: str,
        workspace: Workspace,
        epoch: int,
        state: State,
        audience: Audience,
    ) -> None:
        self.conversation = conversation
        self.workspace = workspace
        self.state = state
        self.audience = audience
        # Held by a call that raises a request while it runs, since only one can be open.
        self.asking = asyncio.Lock()
        # A new conversation's row, written together with its first events.
        self.creation: Executable | None = None
        self.pieces = 0
        self.recording = asyncio.Lock()
        self._owner = account.id
        self._database = account.installation.database
        self._lease = {"leased": conversation, "lease": epoch}
        self._numbered = state.number
        self._failure: BaseException | None = None
        self._grown = asyncio.Event()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for the events that make a condition on the state true."""
        while not condition():
            self._grown.clear()
            await self._grown.wait()

    async def append(
        self,
        *events: Event,
        consuming: int | None = None,
        audit: Sequence[Row] = (),
        also: Callable[[Connection], None] | None = None,
        harmless: bool = False,
    ) -> None:
        """All of the events or none, even if the caller is cancelled. In the same transaction the command
        `consuming` is removed, `audit` is written and `also` is called.

        `harmless` events record nothing that could not be done again, so they need not wait for the disk.
        """
        now, payloads = time.time(), []
        for number, event in enumerate(events, self._numbered + 1):
            event.conversation, event.number, event.at = self.conversation, number, now
            payloads.append(event.model_dump_json())
        self._numbered += len(events)
        creation, self.creation = self.creation, None
        others = [statement for event in events for statement in self._bookkeeping(event)]
        paid = [row for event in events for row in ledger.rows(event, self._owner, self.state.payer)]
        if consuming is not None:
            others.append(tables.commands.delete().where(tables.commands.c.id == consuming))

        def write(connection: Connection) -> None:
            if creation is not None:
                connection.execute(creation)
            for event, payload in zip(events, payloads, strict=True):
                row = {"n": event.number, "t": event.type, "p": payload, **self._lease}
                if not connection.execute(_APPEND, row).rowcount:
                    raise LeaseLost
            for statement in others:
                connection.execute(statement)
            for payment in paid:
                ledger.add(connection, payment)
            write_rows(connection, audit)
            if also:
                also(connection)

        def publish() -> None:
            for event, payload in zip(events, payloads, strict=True):
                self.state.apply(event)
                self.audience.event(event, payload)
            self._grown.set()

        next_in_line = self._numbered - len(events) == self.state.number and not others
        try:
            if harmless and next_in_line and not self._failure and self._database.commit_now(write):
                publish()
                return
        except Exception as failure:
            self._break(failure)
            raise
        future = self._submit(write)
        future.add_done_callback(lambda _: None if future.exception() else publish())
        try:
            await asyncio.shield(future)
        except asyncio.CancelledError:
            await asyncio.wait([future])
            raise

    def _submit(self, write: Callable[[Connection], None]) -> "asyncio.Future[None]":
        def unless_broken(connection: Connection) -> None:
            if self._failure:  # later events would leave a gap in the numbers
                raise self._failure
            write(connection)

        return self._database.run(unless_broken, on_failure=self._break)

    def _break(self, failure: BaseException) -> None:
        self._failure = failure

    def _bookkeeping(self, event: Event) -> Sequence[Executable]:
        """Keeps the tables that index the log in step with it."""
        statements: list[Executable] = []
        requests, partials = tables.open_requests, tables.partial_replies
        if status := status_after(event):
            row = tables.conversations.update().where(_ROW.id == self.conversation)
            statements.append(row.values(status=status, updated_at=event.at))
            if isinstance(event, RequestOpened):
                values = {"id": event.id, "conversation": self.conversation, "number": event.number}
                statements.append(requests.insert().values(values))
            elif isinstance(event, RunEnded | RequestAnswered):
                statements.append(requests.delete().where(requests.c.conversation == self.conversation))
        elif isinstance(event, Titled):
            statements.append(
                tables.conversations.update().where(_ROW.id == self.conversation).values(title=event.title)
            )
        elif self.pieces and isinstance(event, AssistantMessage):
            self.pieces = 0
            statements.append(partials.delete().where(partials.c.conversation == self.conversation))
        return statements

    def save_piece(self, text: str, thinking: str) -> None:
        """Keep more of the reply being streamed. A failure surfaces at the next append."""
        self.pieces += 1
        row = {"conversation": self.conversation, "piece": self.pieces, "text": text, "thinking": thinking}

        def write(connection: Connection) -> None:
            if connection.scalar(select(_ROW.id).where(_LEASED), self._lease) is None:
                raise LeaseLost
            connection.execute(tables.partial_replies.insert(), row)

        self._submit(write).add_done_callback(asyncio.Future.exception)

    async def release(self, *, regardless: bool = False) -> bool:
        """Give up the lease. False if a command has arrived that must be taken first."""
        waiting = exists().where(tables.commands.c.conversation == self.conversation)

        def write(connection: Connection) -> bool:
            if not regardless and connection.scalar(select(waiting)):
                return False
            connection.execute(tables.conversations.update().where(_LEASED).values(holder=None), self._lease)
            return True

        return await self._database.run(write)
