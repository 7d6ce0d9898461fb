"""Live views on the WebSocket, such as a terminal: what a feature sends and takes outside any log."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from pydantic import JsonValue, ValidationError

from deskhand.base.logs import as_problem
from deskhand.base.problems import NotFound, Problem
from deskhand.protocol.socket import LiveData, LiveEnded, LiveInput, LiveOpen
from deskhand.runtime.caller import Caller
from deskhand.runtime.feature import Viewer
from deskhand.server.refusals import invalid

MOST_VIEWS = 100


class LiveViews:
    """Those of one socket, by the keys that its client chose."""

    def __init__(self, caller: Caller, send: Callable[[str], Awaitable[None]]) -> None:
        self._caller = caller
        self._send = send
        self._open: dict[str, tuple[asyncio.Task[None], asyncio.Queue[JsonValue]]] = {}

    def open(self, frame: LiveOpen) -> None:
        self.close(frame.key)
        inputs: asyncio.Queue[JsonValue] = asyncio.Queue()
        self._open[frame.key] = asyncio.create_task(self._show(frame, inputs)), inputs

    def take(self, frame: LiveInput) -> None:
        if frame.key in self._open:
            self._open[frame.key][1].put_nowait(frame.data)

    def close(self, key: str) -> None:
        if key in self._open:
            self._open.pop(key)[0].cancel()

    def close_all(self) -> None:
        for key in list(self._open):
            self.close(key)

    async def _show(self, frame: LiveOpen, inputs: "asyncio.Queue[JsonValue]") -> None:
        runs, problem = self._caller.runs, None

        async def typed() -> AsyncIterator[JsonValue]:
            while True:
                yield await inputs.get()

        try:
            views = {name: view for feature in runs.features for name, view in feature.live.items()}
            if frame.view not in views:
                raise NotFound(f"There is no live view {frame.view}.", f"没有名为 {frame.view} 的实时视图。")
            if len(self._open) > MOST_VIEWS:
                raise Problem(
                    "Too many live views are open; close some tabs.", "打开的实时视图过多，请关闭一些标签页。"
                )
            viewer = Viewer(runs, self._caller.account, frame.parameters, typed())
            async with contextlib.aclosing(views[frame.view](viewer)) as source:
                async for data in source:
                    await self._send(LiveData(key=frame.key, data=data).model_dump_json())
        except ValidationError as error:
            problem = invalid(error.errors()).words
        except Exception as error:
            problem = as_problem(error, runs.installation.home).words
        self._open.pop(frame.key, None)
        await self._send(LiveEnded(key=frame.key, problem=problem).model_dump_json())
