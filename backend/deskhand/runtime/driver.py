"""Holding one conversation: obeying its stored commands, and running the loop while there is work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Literal

from deskhand.agent.conversations import Conversations, new_id
from deskhand.agent.log import Log
from deskhand.agent.loop import ending, queued_messages, work
from deskhand.agent.run import Run
from deskhand.agent.services import Services
from deskhand.base.logs import as_problem
from deskhand.protocol.events import Event, MessageQueued, RequestAnswered, RunStarted
from deskhand.protocol.requests import Answer, StepLimit
from deskhand.protocol.shape import Shape


class StoredCommand(Shape):
    kind: Literal["stop", "steer", "answer"]
    text: str = ""
    request: str = ""
    answer: Answer | None = None


class Driver:
    """Without `prepare` it only writes commands to the log, and leaves the work to someone else."""

    def __init__(
        self, store: Conversations, log: Log, services: Services, prepare: Callable[[], Awaitable[Run]] | None
    ) -> None:
        self.log = log
        self._store = store
        self._services = services
        self._prepare = prepare
        self._woken = asyncio.Event()
        self._work: asyncio.Task[None] | None = None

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
            await self.log.append(*await self._obey(StoredCommand.model_validate_json(payload)), consuming=id)
        if self._work and self._work.done():
            finished, self._work = self._work, None
            finished.result()
        if self._work is None:
            state = self.log.state
            if state.queued and state.status not in ("running", "waiting"):  # typed just as the run ended
                again = RunStarted(
                    run=new_id(), origin="app", mode=state.mode, model=state.model, max_steps=state.max_steps
                )
                await self.log.append(again, *queued_messages(state))
            if state.status != "running" or self._prepare is None:
                return not await self.log.release()
            self._work = asyncio.create_task(self._run(self._prepare))
            self._work.add_done_callback(lambda _: self.wake())
        await self._woken.wait()
        return True

    async def _run(self, prepare: Callable[[], Awaitable[Run]]) -> None:
        try:
            await work(await prepare())
        except Exception as error:
            problem = as_problem(error, self._store.account.installation.home)
            await self.log.append(*ending(self.log.state, "failed", problem.words))

    async def _obey(self, command: StoredCommand) -> list[Event]:
        state = self.log.state
        if command.kind == "steer":
            return [MessageQueued(text=command.text)]
        if command.answer:
            if state.request is None or state.request.id != command.request:
                return []
            answered = RequestAnswered(id=command.request, answer=command.answer)
            if isinstance(state.request.request, StepLimit) and not command.answer.accept:
                return [answered, *ending(state, "stopped")]
            return [answered]
        await self._interrupt()
        await self._services.stop(self.log.conversation)
        return ending(state, "stopped") if state.status in ("running", "waiting") else []

    async def _interrupt(self) -> None:
        if self._work:
            interrupted, self._work = self._work, None
            interrupted.cancel()
            await asyncio.wait([interrupted])
            if not interrupted.cancelled() and (error := interrupted.exception()):
                logging.getLogger(__name__).error("A run failed as it was stopped", exc_info=error)
