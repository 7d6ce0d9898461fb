"""One user's conversations, as stored."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, Row, func, select

from deskhand.agent.log import Audience, Log
from deskhand.agent.rewinding import hidden
from deskhand.agent.state import STATUS_AFTER, State
from deskhand.base.account import Account
from deskhand.base.problems import Conflict, NotFound
from deskhand.base.tables import commands, conversations, events, open_requests, partial_replies
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import AssistantMessage, Event, RequestOpened, Titled
from deskhand.protocol.resources import Conversation, PendingRequest

# The name of a folder that Deskhand made for a conversation.
DATED = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{12}")


def new_id() -> str:
    return os.urandom(6).hex()


class Conversations:
    def __init__(self, account: Account) -> None:
        self.account = account
        self._database = account.installation.database
        self._presence = account.installation.presence
        self._owned = conversations.c.owner == account.id

    def files(self, id: str) -> Path:
        return self.account.folder / "conversations" / id

    def workspace(self, id: str, path: Path) -> Workspace:
        return Workspace(path, self.files(id), self.account.installation.home.path, self.account.skills)

    def _row(self, connection: Connection, id: str) -> Row[Any]:
        row = connection.execute(select(conversations).where(self._owned, conversations.c.id == id)).first()
        if row is None:
            raise NotFound(
                f"There is no conversation {id}; `deskhand list` shows those that exist.",
                f"对话 {id} 不存在，可用 `deskhand list` 查看已有对话。",
            )
        return row

    def _summary(self, row: Row[Any]) -> Conversation:
        summary = Conversation.model_validate(row, from_attributes=True)
        if row.status == "running" and not self._presence.is_alive(row.holder):
            summary.status = "interrupted"
        return summary

    async def get(self, id: str) -> Conversation:
        """A dated folder that was cleared away for being empty comes back, as it may be about to be used."""
        found = await self._database.run(lambda connection: self._summary(self._row(connection, id)))
        if DATED.fullmatch(os.path.basename(found.workspace)):
            with contextlib.suppress(OSError):
                os.mkdir(found.workspace)
        return found

    async def newest_first(self) -> list[Conversation]:
        query = select(conversations).where(self._owned).order_by(conversations.c.updated_at.desc())
        return await self._database.run(
            lambda connection: list(map(self._summary, connection.execute(query)))
        )

    async def events(self, id: str, after: int, limit: int) -> list[tuple[int, str]]:
        """Numbers and JSON texts, exactly as stored."""
        query = select(events.c.number, events.c.payload).where(
            events.c.conversation == id, events.c.number > after
        )

        def read(connection: Connection) -> list[tuple[int, str]]:
            self._row(connection, id)
            return [tuple(row) for row in connection.execute(query.order_by(events.c.number).limit(limit))]

        return await self._database.run(read)

    async def events_of(self, id: str, type: str) -> list[str]:
        query = select(events.c.payload).where(events.c.conversation == id, events.c.type == type)

        def read(connection: Connection) -> list[str]:
            self._row(connection, id)
            return list(connection.scalars(query.order_by(events.c.number)))

        return await self._database.run(read)

    async def is_renamed(self, id: str) -> bool:
        return any(Titled.model_validate_json(event).chosen for event in await self.events_of(id, "titled"))

    async def joining_point(self, id: str) -> int:
        """Whoever follows from here sees the run's answer or its open request, and no earlier one."""
        joinable = events.c.type.in_(("assistant_message", *STATUS_AFTER))
        query = select(func.max(events.c.number)).where(events.c.conversation == id, joinable)
        return (await self._database.run(lambda connection: connection.scalar(query)) or 1) - 1

    async def pending(self, id: str | None = None) -> list[PendingRequest]:
        opened = (events.c.conversation == open_requests.c.conversation) & (
            events.c.number == open_requests.c.number
        )
        query = select(events.c.payload).select_from(open_requests.join(conversations).join(events, opened))
        query = query.where(self._owned).order_by(conversations.c.updated_at)
        if id is not None:
            query = query.where(open_requests.c.id == id)
        payloads = await self._database.run(lambda connection: connection.scalars(query).all())
        found = map(RequestOpened.model_validate_json, payloads)
        return [PendingRequest.model_validate(event, from_attributes=True) for event in found]

    async def add_command(self, id: str, payload: str, *, answering: str | None = None) -> None:
        def write(connection: Connection) -> None:
            self._row(connection, id)
            if answering is not None:
                claim = open_requests.delete().where(open_requests.c.id == answering)
                if not connection.execute(claim).rowcount:
                    raise not_waiting(answering)
            connection.execute(commands.insert().values(conversation=id, payload=payload))

        await self._database.run(write)

    async def commands(self, id: str) -> list[tuple[int, str]]:
        query = (
            select(commands.c.id, commands.c.payload)
            .where(commands.c.conversation == id)
            .order_by(commands.c.id)
        )
        return await self._database.run(lambda connection: [tuple(row) for row in connection.execute(query)])

    def create(self, id: str, title: str, workspace: Path, project: str | None, audience: Audience) -> Log:
        """The conversation exists once its first events are appended."""
        log = Log(self.account, id, self.workspace(id, workspace), 1, State(self.files(id)), audience)
        now = time.time()
        log.creation = conversations.insert().values(
            id=id,
            owner=self.account.id,
            title=title,
            workspace=str(workspace),
            project=project,
            status="running",
            created_at=now,
            updated_at=now,
            holder=self._presence.id,
            epoch=1,
        )
        return log

    def _fold(self, connection: Connection, id: str, types: Mapping[str, type[Event]]) -> State:
        stored = select(events.c.number, events.c.type, events.c.payload).where(events.c.conversation == id)
        rewinds = connection.execute(stored.where(events.c.type == "rewound"))
        gone = hidden((number, from_json(payload)["to"]) for number, _, payload in rewinds)
        state = State(self.files(id))
        for number, kind, payload in connection.execute(stored.order_by(events.c.number)):
            state.apply(types.get(kind, Event).model_validate(from_json(payload)), rewound=number in gone)
        return state

    async def reread(self, log: Log, types: Mapping[str, type[Event]]) -> None:
        """After a rewind or a deletion, which change what earlier events mean."""
        log.state = await self._database.run(
            lambda connection: self._fold(connection, log.conversation, types)
        )

    async def acquire(
        self, id: str, types: Mapping[str, type[Event]], audience: Callable[[int], Audience]
    ) -> Log | None:
        """Take the lease and read the log. None if a living process holds it."""

        def take(connection: Connection) -> tuple[Row[Any], State, list[Row[Any]]] | None:
            row = self._row(connection, id)
            if self._presence.is_alive(row.holder):
                return None
            unchanged = conversations.update().where(
                conversations.c.id == id, conversations.c.epoch == row.epoch
            )
            if not connection.execute(
                unchanged.values(holder=self._presence.id, epoch=row.epoch + 1)
            ).rowcount:
                return None
            state = self._fold(connection, id, types)
            pieces = select(partial_replies).where(partial_replies.c.conversation == id)
            return row, state, list(connection.execute(pieces.order_by(partial_replies.c.piece)))

        taken = await self._database.run(take)
        if taken is None:
            return None
        row, state, pieces = taken
        log = Log(
            self.account,
            id,
            self.workspace(id, Path(row.workspace)),
            row.epoch + 1,
            state,
            audience(state.number),
        )
        if pieces:  # the last holder died while a reply was streaming
            log.pieces = len(pieces)
            text, thinking = "".join(p.text for p in pieces), "".join(p.thinking for p in pieces)
            await log.append(AssistantMessage(model=state.model, text=text, thinking=thinking, cut=True))
        return log


def not_waiting(request: str) -> Conflict:
    return Conflict(
        f"Request {request} is not waiting for an answer; `deskhand pending` shows those that are.",
        f"请求 {request} 不在等待回答，可用 `deskhand pending` 查看待处理的请求。",
    )
