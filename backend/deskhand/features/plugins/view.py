"""The live view that stands for one frame. Its plugin and conversation are fixed when it opens.

It sends `page` (an address, anew after each change), `stopped`, `settings`, `compose` and `answer`.
"""

import asyncio
import contextlib
import inspect
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from typing import Any

from pydantic import Field, JsonValue, ValidationError

from deskhand.base.logs import as_problem
from deskhand.base.problems import NotFound, Problem
from deskhand.features.plugins import configuring, pages
from deskhand.features.plugins.hosting import Host
from deskhand.features.plugins.manifest import faults
from deskhand.features.plugins.methods import METHODS
from deskhand.features.plugins.session import Session
from deskhand.features.plugins.shelf import Plugin, Shelf, listing
from deskhand.protocol.plugins import Surface
from deskhand.protocol.shape import Mode, Shape
from deskhand.runtime.feature import Viewer

MOST_CALLS = 64
LOOK_SECONDS = 0.4


class _Opening(Shape):
    plugin: str
    conversation: str
    surface: Surface


class _Call(Shape):
    """The method `cancel` ends the call of that id, and `hello` all those of the page before.

    `mode` is added by the app around the frame, if the user has chosen one since the last run.
    """

    id: str = Field(max_length=64)
    method: str = Field(max_length=64)
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    mode: Mode | None = None


def _edition(plugin: Plugin) -> object:
    """Differs whenever the page has to load again."""
    if plugin.origin != "linked":
        return plugin.record.files
    with contextlib.suppress(OSError):  # an editor is in the middle of saving
        return [(e.name, e.size, (plugin.folder / e.name).stat().st_mtime_ns) for e in listing(plugin.folder)]
    return None


class _Frame:
    def __init__(self, viewer: Viewer) -> None:
        self.out: asyncio.Queue[Any] = asyncio.Queue(MOST_CALLS)
        self.calls: dict[str, asyncio.Task[None]] = {}
        self._viewer = viewer
        self._opening = _Opening.model_validate(viewer.parameters)
        self._shelf = Shelf(viewer.account)
        self._turn = asyncio.Lock()
        self._problem: Problem | None = None

    async def watch(self) -> None:
        services, id = self._viewer.runs.services, self._opening.plugin
        shown: object = None
        settings = None
        while True:
            changed = services.get(Host).changed
            is_linked = False
            try:
                plugin = await asyncio.to_thread(self._shelf.get, id)
                is_linked = plugin.origin == "linked"
                manifest = (await self._session(plugin)).manifest
                if not manifest.entry or self._opening.surface not in manifest.surfaces:
                    raise NotFound(
                        "This plugin has no page for this place.", "此插件没有可在此处显示的页面。"
                    )
            except Problem as problem:
                self._problem = problem
                if shown != (shown := problem.en):
                    self.cancel_all()
                    await self.out.put({"kind": "stopped", "problem": problem.words.model_dump()})
            else:
                self._problem = None
                if shown != (shown := (manifest, await asyncio.to_thread(_edition, plugin))):
                    self.cancel_all()
                    await self.out.put(
                        {"kind": "page", "url": pages.address(services, self._shelf, id, manifest.entry)}
                    )
                if settings != (settings := configuring.values(plugin)):
                    await self.out.put({"kind": "settings", "settings": settings})
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_SECONDS if is_linked else None)

    async def _session(self, plugin: Plugin) -> Session:
        viewer, conversation = self._viewer, self._opening.conversation
        session = Session(viewer.runs, viewer.account, plugin, conversation, self.out.put, self._turn)
        await session.store.get(conversation)
        return session

    async def listen(self) -> None:
        async for data in self._viewer.inputs:
            try:
                call = _Call.model_validate(data)
            except ValidationError:
                continue
            if call.method == "hello":
                self.cancel_all()
            if earlier := self.calls.pop(call.id, None):
                earlier.cancel()
            if call.method != "cancel":
                async with self._refusing(call):
                    # Admitted here, one by one, so that calls take effect in the order that they were made.
                    work = await self._admit(call)
                    self.calls[call.id] = asyncio.create_task(self._answer(call, work))

    async def _admit(self, call: _Call) -> Callable[[], Any]:
        """The plugin is read anew for each call, so nothing outlasts the user's consent."""
        if len(self.calls) >= MOST_CALLS:
            raise Problem("Too many calls are under way; wait for some.", "进行中的调用过多，请稍候。")
        if call.method not in METHODS:
            raise NotFound(f"A plugin cannot call {call.method}.", f"插件不能调用 {call.method}。")
        permission, method = METHODS[call.method]
        plugin = await asyncio.to_thread(self._shelf.get, self._opening.plugin, verify=False)
        session = await self._session(plugin)
        if self._problem:
            raise self._problem.with_traceback(None)
        session.chosen_mode = call.mode
        if permission:
            session.need(permission)
        return lambda: method(session, **call.arguments)

    async def _answer(self, call: _Call, begin: Callable[[], Any]) -> None:
        async with self._refusing(call):
            if inspect.isasyncgen(work := begin()):
                async with contextlib.aclosing(work):
                    async for item in work:
                        await self.out.put({"kind": "answer", "id": call.id, "result": item})
            else:
                await self.out.put({"kind": "answer", "id": call.id, "result": await work})
        del self.calls[call.id]

    @contextlib.asynccontextmanager
    async def _refusing(self, call: _Call) -> AsyncIterator[None]:
        try:
            yield
            return
        except ValidationError as error:
            name, fault = call.method, faults(error)
            problem = Problem(f"{name} was called wrongly ({fault}).", f"{name} 的调用有误（{fault}）。")
        except Exception as error:
            problem = as_problem(error, self._viewer.runs.installation.home)
        await self.out.put({"kind": "answer", "id": call.id, "problem": problem.words.model_dump()})

    def cancel_all(self) -> None:
        while self.calls:
            self.calls.popitem()[1].cancel()


async def show(viewer: Viewer) -> AsyncGenerator[Any]:
    frame = _Frame(viewer)
    tasks: list[asyncio.Task[Any]] = [asyncio.create_task(work) for work in (frame.watch(), frame.listen())]
    try:
        while True:
            tasks[2:] = [asyncio.create_task(frame.out.get())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                yield task.result()
    finally:
        frame.cancel_all()
        for task in tasks:
            task.cancel()
