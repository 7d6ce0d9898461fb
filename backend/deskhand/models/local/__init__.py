"""The models that Deskhand downloads and serves itself."""

import asyncio
import time
from functools import cached_property
from typing import TYPE_CHECKING

from deskhand.base.account import Installation
from deskhand.base.problems import Problem
from deskhand.models.providers import MANAGED, Model, Provider

if TYPE_CHECKING:
    from deskhand.models.local.server import Server
    from deskhand.models.local.shelf import Record, Shelf

# Its real port is known only once its server runs.
PROVIDER = Provider(MANAGED, "http://127.0.0.1/v1", "chat", managed=True)


class LocalServers:
    """Serves one model at a time, since a laptop has memory for no more."""

    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._server: Server | None = None
        self._changing = asyncio.Lock()

    @cached_property
    def shelf(self) -> "Shelf":
        from deskhand.models.local.shelf import Shelf

        return Shelf(self._installation.home)

    def names(self) -> list[str]:
        """The models that have been downloaded."""
        return [name for name in self.shelf.records() if self.shelf.ready(name)]

    def describe(self, name: str) -> Model:
        """The model `local/NAME` with its window, or a Problem if it is not there. Starts nothing."""
        return Model(PROVIDER, name, window=self._record(name).window, vision=False)

    def _record(self, name: str) -> "Record":
        from deskhand.models.local.shelf import missing

        if record := self.shelf.ready(name):
            return record
        raise missing(name)

    @property
    def running(self) -> str | None:
        return self._server.name if self._server and self._server.is_up else None

    def is_serving(self, model: Model) -> bool:
        return self.running == model.name

    async def serving(self, model: Model) -> Provider:
        """Where it can be reached now, once its server has been started, or started again."""
        async with self._changing:
            server = self._server
            window = min(model.options.context_window or model.window, self._record(model.name).trained)
            if not (
                server and server.name == model.name and server.window >= window and await server.answers()
            ):
                server = await self._start(model.name, window)
            server.used = time.monotonic()
            return server.provider

    async def _start(self, name: str, window: int) -> "Server":
        from deskhand.models.local.program import find_program
        from deskhand.models.local.server import Server

        program = find_program(self._installation)
        if program is None:
            raise Problem(
                "Local models need llama.cpp; get it in Settings or with `deskhand model pull llama.cpp`.",
                "本地模型需要 llama.cpp，请在设置中或用 `deskhand model pull llama.cpp` 获取。",
            )
        if self._server:
            await self._server.finish()
        self._server = server = Server(name, window)
        await server.start(program, self.shelf.file(name), self._installation.home)
        return server

    async def release(self, name: str) -> None:
        """Its file is about to be replaced or deleted."""
        if self._server and self._server.name == name:
            await self._server.stop()

    async def close(self) -> None:
        if self._server:
            await self._server.stop()
