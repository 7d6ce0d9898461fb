"""Each user's browser: started when a page is wanted, and closed when none has been for a while."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from deskhand.agent.offers import Scope
from deskhand.features.browser.engine import Engine
from deskhand.features.browser.window import Window

IDLE_SECONDS = 600.0


class Session:
    def __init__(self, scope: Scope) -> None:
        self.windows: dict[str, Window] = {}
        self._scope = scope
        self._engine: Engine | None = None
        self._switching = asyncio.Lock()
        self._idling: asyncio.Task[None] | None = None
        self._borrowers = 0
        self._used = 0.0

    def window(self, conversation: str) -> Window:
        """Starts nothing."""
        if conversation not in self.windows:
            self.windows[conversation] = Window(self.engine)
        return self.windows[conversation]

    async def clear_if_dead(self) -> None:
        async with self._switching:
            if self._engine and not await self._engine.is_alive():
                await self._shut()

    async def engine(self) -> Engine:
        await self.clear_if_dead()
        async with self._switching:
            self._used = time.monotonic()
            if self._engine is None:
                await (engine := Engine(self._scope)).start()
                self._engine = engine
                self._idling = asyncio.create_task(self._close_when_idle())
            return self._engine

    @contextlib.asynccontextmanager
    async def borrowed(self) -> AsyncIterator[Engine]:
        self._borrowers += 1
        try:
            yield await self.engine()
        finally:
            self._borrowers -= 1

    async def close(self) -> None:
        """The next page starts it again."""
        async with self._switching:
            await self._shut()

    async def _shut(self) -> None:
        engine, self._engine = self._engine, None
        if self._idling and self._idling is not asyncio.current_task():
            self._idling.cancel()
        for window in self.windows.values():
            window.downloads.clear()
            for tab in list(window.tabs):
                window.drop(tab)
        if engine:
            await engine.close()

    def _idle_seconds(self) -> float:
        windows = self.windows.values()
        if self._borrowers or any(window.is_busy for window in windows):
            return 0
        return time.monotonic() - max([self._used, *(window.used for window in windows)])

    async def _close_when_idle(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS - self._idle_seconds())
            async with self._switching:
                if self._idle_seconds() >= IDLE_SECONDS:
                    return await self._shut()


class Sessions:
    def __init__(self) -> None:
        self._by_user: dict[str, Session] = {}

    def of(self, scope: Scope) -> Session:
        if scope.account.id not in self._by_user:
            self._by_user[scope.account.id] = Session(scope)
        return self._by_user[scope.account.id]

    async def stop(self, conversation: str) -> None:
        """The tabs stay, for the user to look at and for the next run."""

    async def close(self) -> None:
        await asyncio.gather(*(session.close() for session in self._by_user.values()))


def window_of(scope: Scope, conversation: str) -> Window:
    return scope.services.get(Sessions).of(scope).window(conversation)
