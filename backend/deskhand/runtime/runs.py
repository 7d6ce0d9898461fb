"""The one way to start, continue, steer, answer and stop work."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial

from deskhand.agent.aside import Aside
from deskhand.agent.closing import abandon, closing
from deskhand.agent.conversations import Conversations, new_id, not_waiting
from deskhand.agent.log import Audience, Log
from deskhand.agent.recording import record_jobs
from deskhand.agent.run import Run
from deskhand.agent.services import Services
from deskhand.agent.state import UNDER_WAY, State
from deskhand.agent.toolbox import Toolbox
from deskhand.base.account import Account, Installation
from deskhand.base.limits import check_message
from deskhand.base.logs import as_problem
from deskhand.base.problems import Conflict, Problem
from deskhand.base.text import storable
from deskhand.guard.guard import Guard
from deskhand.guard.workspace import existing_folder, still_there
from deskhand.models.connections import Connections
from deskhand.models.library import Library
from deskhand.models.local import LocalServers
from deskhand.models.providers import Model, default_model
from deskhand.models.roles import Roles
from deskhand.protocol.catalog import CORE_EVENTS
from deskhand.protocol.events import Event, RequestAnswered, RunResumed, RunStarted
from deskhand.protocol.requests import Answer, Question, StepLimit
from deskhand.protocol.resources import ResumeRequest, RunHandle, RunRequest
from deskhand.protocol.shape import Mode
from deskhand.runtime import opening
from deskhand.runtime.answers import check_answer
from deskhand.runtime.bus import Bus
from deskhand.runtime.driver import Driver, StoredCommand, mode_change
from deskhand.runtime.feature import Feature, Meaning, Situation

# How long to wait for another process to hand over a lease, or to take a command.
PATIENCE_SECONDS = 10

Before = Callable[[Log], Awaitable[None]]


def _spawn(work: Coroutine[None, None, None], tasks: set["asyncio.Task[None]"]) -> None:
    tasks.add(task := asyncio.create_task(work))
    task.add_done_callback(tasks.discard)


def _can_resume(state: State) -> bool:
    if state.request:
        return isinstance(state.request.request, StepLimit)
    return state.status != "done" or state.context.awaits_reply


def _still_working(conversation: str) -> Conflict:
    return Conflict(
        f"Conversation {conversation} is still working; wait for it, or stop it first.",
        f"对话 {conversation} 仍在运行，请等待完成或先停止它。",
    )


class Runs:
    def __init__(self, installation: Installation, features: Sequence[Feature], *, serving: bool) -> None:
        self.serving = serving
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
        _spawn(self._command(Conversations(account), conversation, command, proceed=False), self._errands)

    async def start(
        self,
        account: Account,
        request: RunRequest,
        *,
        before: Before | None = None,
        parent: State | None = None,
    ) -> RunHandle:
        """If a question waits in that conversation, this answers it. Any other unfinished run is stopped.

        `before` may rewind the log, once the request is known to be sound. A `parent`'s budget pays.
        """
        opening.check(request)
        store, meant = Conversations(account), opening.meaning(request.prompt, self.features)
        if request.conversation is None:
            id = new_id()
            folder = existing_folder(request.workspace) if request.workspace else None
            folder = folder or opening.dated_folder(account.folder, id)
            log = store.create(id, opening.title(request), folder, self.bus.channel(account.id, id).hold(0))
            return await self._open(store, log, request, meant, None, parent)
        folder = still_there((await store.get(request.conversation)).workspace)
        if request.workspace and existing_folder(request.workspace) != folder:
            raise Problem(
                f"This conversation works in {folder}; start a new one for another folder.",
                f"此对话的工作文件夹是 {folder}，如需其他文件夹请新建对话。",
            )
        for pending in await store.pending():
            if pending.conversation != request.conversation:
                continue
            if meant.message is None:  # a command alone leaves the run waiting
                await self.record(account, pending.conversation, *meant.events)
                return RunHandle(conversation=pending.conversation, after=pending.number - 1)
            if isinstance(pending.request, Question) and not (request.attachments or meant.events or before):
                return await self.answer(
                    account, pending.id, Answer(accept=True, text=storable(request.prompt))
                )
            if pending.held:
                await self.stop(account, request.conversation)
        async with self._lease(store, request.conversation) as held:
            if held is None:
                raise _still_working(request.conversation)
            return await self._open(store, held, request, meant, before, parent)

    async def _open(
        self,
        store: Conversations,
        log: Log,
        request: RunRequest,
        meant: Meaning,
        before: Before | None,
        parent: State | None,
    ) -> RunHandle:
        settings, guard = self.installation.settings.read(), self.guard(store.account)
        environment = opening.run_environment(request.environment)
        model = await self._model(store, log, request.model, environment)
        started = RunStarted(
            run=new_id(),
            origin=request.origin,
            mode=request.mode or settings.mode,
            model=model.choice,
            max_steps=request.max_steps or settings.max_steps,
            budget=parent.budget if parent else request.budget,
            parent=parent.payer if parent else None,
        )
        if before:
            if log.state.status in UNDER_WAY:
                await log.append(*await closing(log, guard, "stopped"))
            await before(log)
            await store.reread(log, self.event_types)
        state = log.state
        log.workspace.path.mkdir(parents=True, exist_ok=True)
        situation = Situation(store.account, log.workspace, environment, state.context.notes)
        events = await asyncio.to_thread(
            opening.events, request, meant, started, situation, self.features, self.toolbox
        )
        earlier = await closing(log, guard, "stopped") if state.status in UNDER_WAY else []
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
                await log.append(
                    *go_on, RunResumed(model=model.choice), *mode_change(log.state, request.mode)
                )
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

    async def steer(self, account: Account, conversation: str, text: str, *, later: bool = False) -> None:
        """With no run under way, the message starts one."""
        check_message(text, [])
        store, meant = Conversations(account), opening.meaning(text, self.features)
        if meant.events and (await store.get(conversation)).status in ("done", "failed", "stopped"):
            await self.start(account, RunRequest(prompt=text, conversation=conversation, origin="app"))
            return
        command = StoredCommand(
            kind="record" if meant.message is None else "steer",
            events=[event.model_dump() for event in meant.events],
            text=meant.message or "",
            later=later and not meant.events,
        )
        await self._command(store, conversation, command, proceed=True)

    async def withdraw(self, account: Account, conversation: str, queued: int) -> None:
        """Does nothing if the model has already been given that message."""
        command = StoredCommand(kind="withdraw", queued=queued)
        await self._command(Conversations(account), conversation, command, proceed=False)

    async def record(self, account: Account, conversation: str, *events: Event) -> None:
        """Add to the log, whether or not a run is at work."""
        command = StoredCommand(kind="record", events=[event.model_dump() for event in events])
        await self._command(Conversations(account), conversation, command, proceed=False)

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
        return await self.library.find(name, store.account, environment)

    def _launch(self, store: Conversations, log: Log, proceed: bool) -> None:
        id, guard = log.conversation, self.guard(store.account)

        async def prepare() -> Run:
            environment = self._environments.get(id) or opening.run_environment(None)
            model = await self._model(store, log, log.state.model, environment)
            still_there(str(log.workspace.path))
            models = Roles(
                self.library, store.account, environment, await self.library.inspect(model, environment)
            )
            hooks = [feature.on_answer for feature in self.features if feature.on_answer]
            return Run(log, models, guard, environment, self.toolbox, self.services, hooks)

        driver = Driver(store, log, guard, self.services, self.event_types, prepare if proceed else None)
        self.drivers[id] = driver
        _spawn(self._drive(store, driver), self._tasks)

    async def _afterwards(self, account: Account, run: Run) -> None:
        record = partial(self.record, account, run.log.conversation)
        aside, settings = Aside(run.models, record), self.installation.settings
        for feature in self.features:
            try:
                if feature.afterwards and (
                    events := await feature.afterwards(run.log.state, settings.read(), aside)
                ):
                    await record(*events)
            except Exception as error:
                logging.getLogger(__name__).warning("After a run, %s failed: %r", feature.name, error)

    async def _drive(self, store: Conversations, driver: Driver) -> None:
        id = driver.log.conversation
        channel = self.bus.channel(store.account.id, id)
        try:
            await driver.drive()
            if self.serving and driver.run and driver.log.state.status == "done":
                _spawn(self._afterwards(store.account, driver.run), self._tasks)
        except Exception as error:
            # The log could not be written, so its followers have to be told directly.
            logging.getLogger(__name__).error("Conversation %s was dropped: %s", id, error)
            channel.fail(as_problem(error, self.installation.home))
        finally:
            if self.drivers.get(id) is driver:
                del self.drivers[id]
                channel.hold(None)
                if driver.log.state.status not in UNDER_WAY:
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
