"""Holding one conversation: obeying its stored commands, and running the loop while there is work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Literal

from pydantic import ConfigDict, Field
from sqlalchemy import Connection

from deskhand.agent.closing import closing, like_the_last, next_run
from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Log
from deskhand.agent.loop import work
from deskhand.agent.prompt import MODES
from deskhand.agent.recording import record_jobs
from deskhand.agent.run import Run
from deskhand.agent.services import Services
from deskhand.agent.state import UNDER_WAY, State
from deskhand.base.logs import as_problem
from deskhand.guard.audit import write_rows
from deskhand.guard.guard import Guard
from deskhand.protocol.events import (
    Event,
    MessageQueued,
    MessageWithdrawn,
    ModeChanged,
    Note,
    RequestAnswered,
)
from deskhand.protocol.requests import Answer, Approval, BudgetLimit, StepLimit
from deskhand.protocol.shape import Mode, Shape
from deskhand.runtime.answers import consequences


class StoredCommand(Shape):
    """`events` are logged whatever the kind."""

    kind: Literal["stop", "steer", "withdraw", "answer", "mode", "jobs_ended", "record"]
    events: list[dict[str, Any]] = Field(default_factory=list)
    later: bool = False
    queued: int = 0
    mode: Mode | None = None
    text: str = ""
    note: str = ""
    request: str = ""
    answer: Answer | None = None


class _Foreign(Event):
    """An event of a type that only a plugin knows."""

    model_config = ConfigDict(extra="allow")


def mode_change(state: State, mode: Mode | None) -> list[Event]:
    return (
        [ModeChanged(mode=mode), Note(topic="mode", text=MODES[mode])] if mode and mode != state.mode else []
    )


class Driver:
    """Without `prepare` it only writes commands to the log, and leaves the work to someone else."""

    def __init__(
        self,
        store: Conversations,
        log: Log,
        guard: Guard,
        services: Services,
        types: Mapping[str, type[Event]],
        prepare: Callable[[], Awaitable[Run]] | None,
    ) -> None:
        self.log = log
        self.run: Run | None = None
        self._store = store
        self._guard = guard
        self._services = services
        self._types = types
        self._prepare = prepare
        self._woken = asyncio.Event()
        self._work: asyncio.Task[None] | None = None

    @property
    def is_letting_go(self) -> bool:
        state = self.log.state
        holds_a_call = state.request and state.request.held and self._work and not self._work.done()
        return self._prepare is None or (state.status != "running" and not holds_a_call)

    def wake(self) -> None:
        self._woken.set()

    async def drive(self) -> None:
        """Cancelling it leaves the run interrupted, to be resumed."""
        try:
            while await self._turn():
                pass
        except BaseException:
            await self._interrupt()
            await self.log.release(regardless=True)
            raise

    async def _turn(self) -> bool:
        self._woken.clear()
        for id, payload in await self._store.commands(self.log.conversation):
            await self._obey(id, StoredCommand.model_validate_json(payload))
        if self._work and self._work.done():
            finished, self._work = self._work, None
            finished.result()
        if self._work is None:
            state = self.log.state
            if state.status not in UNDER_WAY and (following := next_run(state)):
                await self.log.append(*following)
            if state.status != "running" or self._prepare is None:
                return not await self.log.release()
            self._work = asyncio.create_task(self._run(self._prepare))
            self._work.add_done_callback(lambda _: self.wake())
        await self._woken.wait()
        return True

    async def _run(self, prepare: Callable[[], Awaitable[Run]]) -> None:
        try:
            self.run = await prepare()
            await work(self.run)
        except Exception as error:
            problem = as_problem(error, self._store.account.installation.home)
            await self.log.append(*await closing(self.log, self._guard, "failed", problem.words))

    async def _obey(self, id: int, command: StoredCommand) -> None:
        log, state = self.log, self.log.state
        also: Callable[[Connection], None] | None = None
        events = [self._types.get(event["type"], _Foreign).model_validate(event) for event in command.events]
        if command.kind == "steer" and events and state.status not in UNDER_WAY:
            events.insert(0, like_the_last(state))
        if command.kind == "steer" and command.text:
            later = command.later and state.status in UNDER_WAY
            events.append(MessageQueued(text=command.text, note=command.note, later=later))
        elif command.queued in state.queued or command.queued in state.later:
            events = [MessageWithdrawn(queued=command.queued)]
        elif command.mode and state.status in UNDER_WAY and command.mode != state.mode:
            events = mode_change(state, command.mode)
            row = self._guard.audit.row(
                kind="mode", target=command.mode, decision="changed", conversation=log.conversation
            )
            also = partial(write_rows, rows=[row])
        elif command.answer and state.request and state.request.id == command.request:
            request = state.request.request
            events = [RequestAnswered(id=command.request, answer=command.answer, by=self._store.account.id)]
            if isinstance(request, Approval):
                also = consequences(log, self._guard, request, command.answer)
            elif isinstance(request, StepLimit | BudgetLimit) and not command.answer.accept:
                events += await closing(log, self._guard, "stopped")
        elif command.kind == "jobs_ended":
            await record_jobs(log, self._guard)
        elif command.kind == "stop":
            await self._interrupt()
            await self._services.stop(log.conversation)
            events = await closing(log, self._guard, "stopped") if state.status in UNDER_WAY else []
        await log.append(*events, consuming=id, also=also)

    async def _interrupt(self) -> None:
        if self._work:
            interrupted, self._work = self._work, None
            interrupted.cancel()
            await asyncio.wait([interrupted])
            if not interrupted.cancelled() and (error := interrupted.exception()):
                logging.getLogger(__name__).error("A run failed as it was stopped", exc_info=error)
