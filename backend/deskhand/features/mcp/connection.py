"""One server's life: started on first use, and again on the first use after it has ended."""

import asyncio
import contextlib
import contextvars
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from deskhand.base.problems import Problem
from deskhand.features.mcp import configuration
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.journal import Journal

if TYPE_CHECKING:
    from deskhand.features.mcp.session import Session
    from deskhand.features.mcp.signing_in import SigningIn

LOOK_SECONDS = 2
# Otherwise each workspace that was ever opened would keep its processes.
WORKSPACE_IDLE_SECONDS = 1800


class NeedsSignIn(Problem):
    def __init__(self, server: Server) -> None:
        super().__init__(
            f"The MCP server {server.name} needs you to sign in; do so on the Connections page, "
            "or with `deskhand mcp login`.",
            f"MCP 服务器 {server.name} 需要登录，请在“连接”页面登录，或运行 `deskhand mcp login`。",
        )


def _load() -> "type[Session]":
    from deskhand.features.mcp.session import Session

    return Session


class Connection:
    def __init__(self, server: Server, announce: Callable[[], None]) -> None:
        self.server = server
        self.announce = announce
        self.journal = Journal(server.kept("log"))
        self.problem: Problem | None = None
        self.signing_in: SigningIn | None = None
        self._session: Session | None = None
        self._life: asyncio.Task[None] | None = None
        self._endings: set[asyncio.Task[None]] = set()
        self._opened: asyncio.Future[Session | Problem] | None = None

    @property
    def state(self) -> Literal["needs_sign_in", "idle", "starting", "running", "failed"]:
        if isinstance(self.problem, NeedsSignIn):
            return "needs_sign_in"
        if self._opened and not self._opened.done():
            return "starting"
        if self._session and not self._session.is_lost:
            return "running"
        return "failed" if self.problem else "idle"

    def tell(self, problem: Problem | None) -> None:
        self.problem = problem
        if problem:
            self.journal.add(problem.en)
        self.announce()

    def start(self) -> "asyncio.Future[Session | Problem]":
        """The outcome is shared, so whoever waits for it must not cancel it."""
        is_over = self._session is None or self._session.is_lost
        if self._opened is None or (self._opened.done() and is_over):
            self._opened, self._session = asyncio.get_running_loop().create_future(), None
            # In a context of its own, since it outlasts the run that happens to start it.
            self._life = asyncio.create_task(self._live(self._opened), context=contextvars.Context())
            self._endings.add(self._life)
            self._life.add_done_callback(self._endings.discard)
            self.tell(None)
        return self._opened

    async def ready(self) -> "Session":
        outcome = await asyncio.shield(self.start())
        if isinstance(outcome, Problem):
            raise outcome.with_traceback(None)
        return outcome

    async def _live(self, opened: "asyncio.Future[Session | Problem]") -> None:
        name, session = self.server.name, None
        problem = None
        try:
            session = (await asyncio.to_thread(_load))(self)
            async with session.opened():
                self._session = session
                opened.set_result(session)
                self.announce()
                await self._attend(session)
        except Exception as error:
            from deskhand.features.mcp.failures import explain

            problem = await explain(error, self, session)
        finally:
            if self._opened is opened:
                self._session = None
                self.tell(problem)
            if not opened.done():
                stopped = Problem(
                    f"The MCP server {name} was stopped while it started; try again.",
                    f"MCP 服务器 {name} 在启动时被停止，请重试。",
                )
                opened.set_result(problem or stopped)
            await asyncio.to_thread(self.journal.save)

    async def _attend(self, session: "Session") -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    raise await asyncio.shield(session.loss)
            await asyncio.to_thread(self.journal.save)
            forgotten = self.server.folder and time.monotonic() - session.used > WORKSPACE_IDLE_SECONDS
            if (forgotten or not await asyncio.to_thread(self._is_wanted)) and not session.calls:
                return

    def _is_wanted(self) -> bool:
        """A file that is broken in mid-edit stops nothing."""
        found = configuration.read(self.server.scope)
        if same := [server for server in found.servers if server.id == self.server.id]:
            return same[0].key == self.server.key and same[0].enabled and not same[0].waits
        return any(fault.file == str(self.server.file) for fault in found.faults)

    async def stop(self) -> None:
        opened, life, ending = self._opened, self._life, list(self._endings)
        await asyncio.sleep(0)  # a task that is cancelled before its first step cleans nothing up
        if life and not life.cancelling():
            life.cancel()
        if self._opened is opened:
            self._opened, self._session = None, None
            self.tell(None)
        if ending:
            await asyncio.wait(ending)

    async def close(self) -> None:
        if self.signing_in:
            self.signing_in.close()
        await self.stop()
