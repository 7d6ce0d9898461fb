"""The one way to start, continue, steer, answer and stop work."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial

from deskhand.agent.closing import abandon, closing
from deskhand.agent.conversations import Conversations, new_id, not_waiting
from deskhand.agent.log import Audience, Log
from deskhand.agent.recording import record_jobs
from deskhand.agent.run import Run
from deskhand.agent.services import Services
from deskhand.agent.state import State
from deskhand.agent.toolbox import Toolbox
from deskhand.base.account import Account, Installation
from deskhand.base.limits import check_message
from deskhand.base.logs import as_problem
from deskhand.base.problems import Conflict, Problem
from deskhand.base.text import storable
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import existing_folder, still_there
from deskhand.models.client import ModelClient
from deskhand.models.connections import Connections
from deskhand.models.library import Library
from deskhand.models.local import LocalServers
from deskhand.models.providers import Model, default_model, find_model
from deskhand.protocol.catalog import CORE_EVENTS
from deskhand.protocol.events import RequestAnswered, RunResumed, RunStarted
from deskhand.protocol.requests import Answer, Question, StepLimit
from deskhand.protocol.resources import ResumeRequest, RunHandle, RunRequest
from deskhand.protocol.shape import Mode
from deskhand.runtime import opening
from deskhand.runtime.answers import check_answer
from deskhand.runtime.bus import Bus
from deskhand.runtime.driver import Driver, StoredCommand, mode_change
from deskhand.runtime.feature import Feature, Situation

# How long to wait for another process to hand over a lease, or to take a command.
PATIENCE_SECONDS = 10


def _can_resume(state: State) -> bool:
    return isinstance(state.request.request, StepLimit) if state.request else state.status != "done"


def _still_working(conversation: str) -> Conflict:
    return Conflict(
        f"Conversation {conversation} is still working; wait for it, or stop it first.",
        f"对话 {conversation} 仍在运行，请等待完成或先停止它。",
    )


class Runs:
    def __init__(self, installation: Installation, features: Sequence[Feature]) -> None:
        self.installation = installation
        self.features = features
        self.bus = Bus()
        self.connections = Connections(LocalServers(installation))
        self.library = Library(self.connections)
        self.toolbox = Toolbox([feature.toolset for feature in features if feature.toolset])
        self.drivers: dict[str, Driver] = {}
        self.services = Services()
        self._guards: dict[str, Guard] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._errands: set[asyncio.Task[None]] = set()
        self._environments: dict[str, Mapping[str, str]] = {}
        events = [*CORE_EVENTS, *(event for feature in features for event in feature.events)]
        self.event_types = {event.model_fields["type"].default: event for event in events}

    def guard(self, account: Account) -> Guard:
        if account.id not in self._guards:
            self._guards[account.id] = Guard(account, partial(self._jobs_ended, account))
        return self._guards[account.id]

    def _jobs_ended(self, account: Account, conversation: str) -> None:
        command = StoredCommand(kind="jobs_ended")
        task = asyncio.create_task(
            self._command(Conversations(account), conversation, command, proceed=False)
        )
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def start(self, account: Account, request: RunRequest) -> RunHandle:
        """If a question waits in that conversation, this answers it. Any other unfinished run is stopped."""
        opening.check(request)
        store = Conversations(account)
        if request.conversation is None:
            id = new_id()
            folder = existing_folder(request.workspace) if request.workspace else None
            folder = folder or opening.dated_folder(account.folder, id)
            log = store.create(id, opening.title(request), folder, self.bus.channel(account.id, id).hold(0))
            return await self._open(store, log, request)
        folder = still_there((await store.get(request.conversation)).workspace)
        if request.workspace and existing_folder(request.workspace) != folder:
            raise Problem(
                f"This conversation works in {folder}; start a new one for another folder.",
                f"此对话的工作文件夹是 {folder}，如需其他文件夹请新建对话。",
            )
        for pending in await store.pending():
            if pending.conversation != request.conversation:
                continue
            if isinstance(pending.request, Question) and not request.attachments:
                return await self.answer(
                    account, pending.id, Answer(accept=True, text=storable(request.prompt))
                )
            if pending.held:
                await self.stop(account, request.conversation)
        async with self._lease(store, request.conversation) as held:
            if held is None:
                raise _still_working(request.conversation)
            return await self._open(store, held, request)

    async def _open(self, store: Conversations, log: Log, request: RunRequest) -> RunHandle:
        state, settings = log.state, self.installation.settings.read()
        environment = opening.run_environment(request.environment)
        model = await self._model(store, log, request.model, environment)
        started = RunStarted(
            run=new_id(),
            origin=request.origin,
            mode=request.mode or settings.mode,
            model=model.id,
            max_steps=request.max_steps or settings.max_steps,
        )
        log.workspace.path.mkdir(parents=True, exist_ok=True)
        situation = Situation(store.account, log.workspace, environment, state.context.notes)
        events = await asyncio.to_thread(
            opening.events, request, started, situation, self.features, self.toolbox
        )
        under_way = state.status in ("running", "waiting")
        earlier = await closing(log, self.guard(store.account), "stopped") if under_way else []
        after = state.number + len(earlier)
        await log.append(*earlier, *events)
        self._environments[log.conversation] = environment
        self._launch(store, log, proceed=True)
        return RunHandle(conversation=log.conversation, after=after)

    async def resume(self, account: Account, conversation: str, request: ResumeRequest) -> RunHandle:
        """Continue what can be continued. Either way, the handle leads to how the run comes out."""
        store = Conversations(account)
        async with self._lease(store, conversation) as log:
            environment = opening.run_environment(request.environment)
            if log and _can_resume(log.state):
                model = await self._model(store, log, request.model, environment)
                limit = log.state.request
                go_on = [RequestAnswered(id=limit.id, answer=Answer(accept=True))] if limit else []
                await log.append(*go_on, RunResumed(model=model.id), *mode_change(log.state, request.mode))
            handle = RunHandle(conversation=conversation, after=await store.joining_point(conversation))
            if log:
                self._environments[conversation] = environment
                self._launch(store, log, proceed=True)
            return handle

    async def stop(self, account: Account, conversation: str) -> None:
        await self._command(Conversations(account), conversation, StoredCommand(kind="stop"), proceed=False)

    async def change_mode(self, account: Account, conversation: str, mode: Mode) -> None:
        """Holds from the next call of the run that is under way."""
        await self._command(
            Conversations(account), conversation, StoredCommand(kind="mode", mode=mode), False
        )

    @asynccontextmanager
    async def holding(self, account: Account, conversation: str) -> AsyncIterator[Log]:
        """The log, for adding to it while no run is at work."""
        store = Conversations(account)
        async with self._lease(store, conversation) as log:
            if log is None:
                raise _still_working(conversation)
            # What a dead process's last call changed belongs to the run, and has to be on record first.
            for call in [call for call in log.state.open_calls.values() if call.id in log.state.started]:
                await abandon(log, self.guard(account), call)
            await record_jobs(log, self.guard(account))
            yield log
            self._launch(store, log, proceed=False)
        await self.settle()

    async def _holds_a_call(self, store: Conversations, id: str) -> bool:
        return any(request.held and request.conversation == id for request in await store.pending())

    async def steer(self, account: Account, conversation: str, text: str) -> None:
        check_message(text, [])
        command = StoredCommand(kind="steer", text=storable(text))
        await self._command(Conversations(account), conversation, command, proceed=True)

    async def answer(
        self, account: Account, request: str, answer: Answer, *, proceed: bool = True
    ) -> RunHandle:
        """The first answer wins. Without `proceed` it is logged, and the run is left to be resumed."""
        store = Conversations(account)
        for pending in await store.pending(request):
            check_answer(pending.request, answer)
            command = StoredCommand(kind="answer", request=request, answer=answer)
            await self._command(store, pending.conversation, command, proceed)
            return RunHandle(conversation=pending.conversation, after=pending.number)
        raise not_waiting(request)

    async def _command(self, store: Conversations, id: str, command: StoredCommand, proceed: bool) -> None:
        """Store it, and return once whoever holds the conversation has written it to the log."""
        await store.add_command(id, command.model_dump_json(), answering=command.request or None)
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.002
        while await store.commands(id) and time.monotonic() < deadline:
            await self.adopt(store, id, proceed=proceed)
            await asyncio.sleep(pause := min(pause * 2, 0.05))

    async def adopt(self, store: Conversations, id: str, *, proceed: bool) -> None:
        """See that someone holds the conversation, and wake them if that is this process."""
        if driver := self.drivers.get(id):
            driver.wake()
        elif log := await self._acquire(store, id):
            self._launch(store, log, proceed)

    async def _acquire(self, store: Conversations, id: str) -> Log | None:
        def audience(position: int) -> Audience:
            return self.bus.channel(store.account.id, id).hold(position)

        return await store.acquire(id, self.event_types, audience)

    @asynccontextmanager
    async def _lease(self, store: Conversations, id: str) -> AsyncIterator[Log | None]:
        """None if a run is at work. A holder whose run has just ended is waited for."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (log := await self._acquire(store, id)) is None:
            at_work = (await store.get(id)).status == "running" or await self._holds_a_call(store, id)
            if at_work or time.monotonic() > deadline:
                break
            await asyncio.sleep(0.005)
        try:
            yield log
        except BaseException:
            if log:
                self.bus.channel(store.account.id, id).hold(None)
                await log.release(regardless=True)
            raise

    async def _model(
        self, store: Conversations, log: Log, name: str | None, environment: Mapping[str, str]
    ) -> Model:
        settings = self.installation.settings.read()
        name = name or default_model(settings, environment, log.state.last_replier)
        return await find_model(name, store.account, settings, environment)

    def _launch(self, store: Conversations, log: Log, proceed: bool) -> None:
        id, guard = log.conversation, self.guard(store.account)

        async def prepare() -> Run:
            environment = self._environments.get(id) or opening.run_environment(None)
            model = await self._model(store, log, log.state.model, environment)
            still_there(str(log.workspace.path))
            client = ModelClient(model, self.connections, log.state.context.history)
            return Run(log, client, guard, environment, self.toolbox, self.services)

        driver = self.drivers[id] = Driver(store, log, guard, self.services, prepare if proceed else None)
        task = asyncio.create_task(self._drive(store, driver))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _drive(self, store: Conversations, driver: Driver) -> None:
        id = driver.log.conversation
        channel = self.bus.channel(store.account.id, id)
        try:
            await driver.drive()
        except Exception as error:
            # The log could not be written, so its followers have to be told directly.
            logging.getLogger(__name__).error("Conversation %s was dropped: %s", id, error)
            channel.fail(as_problem(error, self.installation.home))
        finally:
            if self.drivers.get(id) is driver:
                del self.drivers[id]
                channel.hold(None)
                if driver.log.state.status not in ("running", "waiting"):
                    self._environments.pop(id, None)

    async def settle(self) -> None:
        """Wait until the conversations whose runs have ended or parked are let go."""
        while any(driver.is_letting_go for driver in self.drivers.values()):
            await asyncio.sleep(0.001)

    async def close(self) -> None:
        """Ends every process that runs started, and leaves the runs to be resumed."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.services.close()
        await asyncio.gather(*self._errands, return_exceptions=True)
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for guard in self._guards.values():
            await guard.close()
        await self.connections.close()
