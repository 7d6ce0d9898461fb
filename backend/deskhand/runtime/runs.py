"""The one way to start, continue, steer, answer and stop work."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from deskhand.agent.closing import abandon, closing
from deskhand.agent.conversations import Conversations, new_id, not_waiting
from deskhand.agent.log import Log
from deskhand.agent.offers import Scope
from deskhand.agent.recording import record_jobs
from deskhand.agent.run import Run
from deskhand.agent.services import Services
from deskhand.agent.state import UNDER_WAY, State
from deskhand.agent.toolbox import Toolbox
from deskhand.base.account import Account, Installation
from deskhand.base.limits import check_message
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
from deskhand.runtime import commands, opening, placing
from deskhand.runtime.afterwards import follow_up
from deskhand.runtime.answers import check_answer
from deskhand.runtime.bus import Bus
from deskhand.runtime.driver import Driver, StoredCommand, mode_change
from deskhand.runtime.feature import Feature, Meaning, Placement, Situation, extended
from deskhand.runtime.health import Health
from deskhand.runtime.holdings import Holdings, Tasks

Before = Callable[[Log], Awaitable[None]]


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
        self.services = Services()
        self.health = Health()
        self._guards: dict[str, Guard] = {}
        self._errands = Tasks()
        self._follow_ups = Tasks()
        self._environments: dict[str, Mapping[str, str]] = {}
        events = [*CORE_EVENTS, *(event for feature in features for event in feature.events)]
        self.event_types = {event.model_fields["type"].default: event for event in events}
        self.holdings = Holdings(self.bus, self.event_types, self._driver, self._let_go)

    def guard(self, account: Account) -> Guard:
        if account.id not in self._guards:
            self._guards[account.id] = Guard(account, partial(self._jobs_ended, account))
        return self._guards[account.id]

    def scope(
        self, account: Account, folder: Path | str | None, environment: Mapping[str, str] | None = None
    ) -> Scope:
        environment = opening.run_environment(environment)
        return Scope(account, Path(folder) if folder else None, environment, self.services)

    def _jobs_ended(self, account: Account, conversation: str) -> None:
        command = StoredCommand(kind="jobs_ended")
        self._errands.spawn(self._command(account, conversation, command))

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
        store = Conversations(account)
        existing = None if request.conversation is None else await store.get(request.conversation)
        place = next((feature.place for feature in self.features if feature.place), None)
        placed = await place(self, account, request, existing) if place else Placement(request)
        request = placed.request
        where = existing.workspace if existing else request.workspace and existing_folder(request.workspace)
        scope = self.scope(account, where, request.environment)
        meant = await commands.meaning(request.prompt, self.features, scope)
        if request.conversation is None:
            id = new_id()
            folder = existing_folder(request.workspace) if request.workspace else None
            folder = folder or placing.dated_folder(account, id)
            audience = self.bus.channel(account.id, id).hold(0)
            log = store.create(id, opening.title(request), folder, request.project, audience)
            return await self._open(store, log, placed, meant, None, parent)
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
            attached = request.attachments or request.uploads
            if isinstance(pending.request, Question) and not (
                attached or meant.events or meant.note or before
            ):
                return await self.answer(
                    account, pending.id, Answer(accept=True, text=storable(request.prompt))
                )
            if pending.held:
                await self.stop(account, request.conversation)
        async with self.holdings.lease(store, request.conversation) as held:
            if held is None:
                raise _still_working(request.conversation)
            return await self._open(store, held, placed, meant, before, parent)

    async def _open(
        self,
        store: Conversations,
        log: Log,
        placed: Placement,
        meant: Meaning,
        before: Before | None,
        parent: State | None,
    ) -> RunHandle:
        request, settings, guard = (
            placed.request,
            self.installation.settings.read(),
            self.guard(store.account),
        )
        environment = opening.run_environment(request.environment)
        model = await self._model(store, log, request.model, environment)
        carried_over = log.state.budget if log.state.status in UNDER_WAY else None
        started = RunStarted(
            run=new_id(),
            origin=request.origin,
            mode=request.mode or settings.mode,
            model=model.choice,
            max_steps=request.max_steps or settings.max_steps,
            budget=parent.budget if parent else request.budget or carried_over,
            parent=parent.payer if parent else None,
        )
        if before:
            if log.state.status in UNDER_WAY:
                await log.append(*await closing(log, guard, "stopped"))
            await before(log)
            await store.reread(log, self.event_types)
        state = log.state
        placing.make(log.workspace.path)
        meant = placing.with_notes(meant, placed, state.context.notes)
        scope = self.scope(store.account, log.workspace.path, request.environment)
        situation = Situation(
            store.account, log.workspace, environment, state.context.notes, scope, meant.message or ""
        )
        features = await extended(self.features, scope)
        events = await asyncio.to_thread(
            opening.events, request, meant, started, situation, features, self.toolbox
        )
        earlier = await closing(log, guard, "stopped") if state.status in UNDER_WAY else []
        after = state.number + len(earlier)
        await log.append(*earlier, *events)
        self._environments[log.conversation] = environment
        self.holdings.launch(store, log, proceed=True)
        return RunHandle(conversation=log.conversation, after=after)

    async def resume(self, account: Account, conversation: str, request: ResumeRequest) -> RunHandle:
        """Continue what can be continued. Either way, the handle leads to how the run comes out."""
        store = Conversations(account)
        async with self.holdings.lease(store, conversation) as log:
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
                self.holdings.launch(store, log, proceed=True)
            return handle

    async def stop(self, account: Account, conversation: str) -> None:
        await self._command(account, conversation, StoredCommand(kind="stop"))

    async def change_mode(self, account: Account, conversation: str, mode: Mode) -> None:
        """Holds from the next call of the run that is under way."""
        await self._command(account, conversation, StoredCommand(kind="mode", mode=mode))

    @asynccontextmanager
    async def holding(self, account: Account, conversation: str) -> AsyncIterator[Log]:
        """The log, for adding to it while no run is at work."""
        store = Conversations(account)
        async with self.holdings.lease(store, conversation) as log:
            if log is None:
                raise _still_working(conversation)
            # What a dead process's last call changed belongs to the run, and has to be on record first.
            for call in [call for call in log.state.open_calls.values() if call.id in log.state.started]:
                await abandon(log, self.guard(account), call)
            await record_jobs(log, self.guard(account))
            yield log
            self.holdings.launch(store, log, proceed=False)
        await self.holdings.settle()

    async def steer(self, account: Account, conversation: str, text: str, *, later: bool = False) -> None:
        """With no run under way, the message starts one."""
        check_message(text, [])
        store = Conversations(account)
        existing = await store.get(conversation)
        meant = await commands.meaning(text, self.features, self.scope(account, existing.workspace))
        if later and meant.events and existing.status in UNDER_WAY:
            raise Problem(
                "This command cannot be queued; send it now, or when the run is done.",
                "此命令无法排队，请立即发送，或在运行结束后再发送。",
            )
        command = StoredCommand(
            kind="steer",
            events=[event.model_dump() for event in meant.events],
            text=meant.message or "",
            note=meant.note,
            later=later and not meant.events,
        )
        await self.holdings.command(store, conversation, command, proceed=True)

    async def withdraw(self, account: Account, conversation: str, queued: int) -> None:
        """Does nothing if the model has already been given that message."""
        command = StoredCommand(kind="withdraw", queued=queued)
        await self._command(account, conversation, command)

    async def record(self, account: Account, conversation: str, *events: Event) -> None:
        """Add to the log, whether or not a run is at work."""
        command = StoredCommand(kind="record", events=[event.model_dump() for event in events])
        await self._command(account, conversation, command)

    async def answer(
        self, account: Account, request: str, answer: Answer, *, proceed: bool = True
    ) -> RunHandle:
        """The first answer wins. Without `proceed` it is logged, and the run is left to be resumed."""
        store = Conversations(account)
        for pending in await store.pending(request):
            check_answer(pending.request, answer)
            command = StoredCommand(kind="answer", request=request, answer=answer)
            await self.holdings.command(store, pending.conversation, command, proceed=proceed)
            return RunHandle(conversation=pending.conversation, after=pending.number)
        raise not_waiting(request)

    async def _command(self, account: Account, conversation: str, command: StoredCommand) -> None:
        await self.holdings.command(Conversations(account), conversation, command, proceed=False)

    async def _model(
        self, store: Conversations, log: Log, name: str | None, environment: Mapping[str, str]
    ) -> Model:
        settings = self.installation.settings.read()
        name = name or default_model(settings, environment, log.state.last_replier)
        return await self.library.find(name, store.account, environment)

    def _driver(self, store: Conversations, log: Log, proceed: bool) -> Driver:
        id, guard = log.conversation, self.guard(store.account)

        async def prepare() -> Run:
            environment = self._environments.get(id) or opening.run_environment(None)
            model = await self._model(store, log, log.state.model, environment)
            if not log.workspace.path.is_dir():
                await store.get(id)  # which brings back a dated folder
            still_there(str(log.workspace.path))
            model = await self.library.inspect(model, environment)
            if model.unfit:
                raise model.unfit
            models = Roles(self.library, store.account, environment, model)
            features = await extended(self.features, self.scope(store.account, log.workspace.path))
            hooks = [feature.on_answer for feature in features if feature.on_answer]
            return Run(log, models, guard, environment, self.toolbox, self.services, hooks)

        return Driver(store, log, guard, self.services, self.event_types, prepare if proceed else None)

    def _let_go(self, driver: Driver) -> None:
        status = driver.log.state.status
        if status not in UNDER_WAY:
            self._environments.pop(driver.log.conversation, None)
        if self.serving and driver.run and status == "done":
            record = partial(self.record, driver.run.guard.account, driver.log.conversation)
            self._follow_ups.spawn(follow_up(driver.run, self.features, record))

    async def close(self) -> None:
        """Ends every process that runs started, and leaves the runs to be resumed."""
        await self.holdings.tasks.finish(cancel=True)
        await self._follow_ups.finish(cancel=True)
        await self.services.close()
        await self._errands.finish()
        await self.holdings.tasks.finish()
        for guard in self._guards.values():
            await guard.close()
        await self.connections.close()
