"""Running the backend until it is told to end."""

import asyncio
import contextlib
import gc
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import uvicorn

from deskhand.app import running
from deskhand.base import backend_file
from deskhand.base.account import OWNER
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.models import catalog
from deskhand.models.providers import default_model
from deskhand.runtime.backups.opening import refuse_newer_checkpoints
from deskhand.runtime.backups.standing import Standing
from deskhand.runtime.runs import Runs
from deskhand.server.api import Api
from deskhand.server.gate import MAX_BODY_MB, Gate
from deskhand.server.signin import SignIn, owner_token
from deskhand.server.web_app import WebApp

if TYPE_CHECKING:
    from deskhand.runtime.backups.restoring import Restore

LAST_REQUESTS_SECONDS = 2


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._loop, self._finished = asyncio.get_running_loop(), asyncio.Event()

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, which would be most of an idle backend's work."""
        await self._finished.wait()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again as it returns, before the runs have been closed."""
        yield

    def finish(self) -> None:
        # Event streams never end by themselves, so open connections are not waited for.
        self.should_exit = self.force_exit = True
        with contextlib.suppress(RuntimeError):  # the loop has closed already
            self._loop.call_soon_threadsafe(self._finished.set)

    async def finish_on(self, event: asyncio.Event) -> None:
        await event.wait()
        self.finish()

    async def drop_clients(self) -> None:
        """They connect again, and nothing of theirs goes on against a backend that is closed."""
        for connection in list(self.server_state.connections):
            connection.transport.close()
        if requests := list(self.server_state.tasks):
            await asyncio.wait(requests, timeout=LAST_REQUESTS_SECONDS)
        for request in requests:
            request.cancel()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise Problem(
            f"Cannot listen on {host}:{port} ({cause}); choose another --host or --port.",
            f"无法监听 {host}:{port}（{cause}），请换一个 --host 或 --port。",
        ) from error
    # Connections inherit it. Without it a small frame can wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen_as_before(home: Home, host: str) -> socket.socket:
    """A browser keeps tabs, drafts and unsaved edits by port, so the last one is used while it is free."""
    with contextlib.suppress(OSError, ValueError, OverflowError, Problem):
        return _listen(host, int(home.port.read_text()))
    listener = _listen(host, 0)
    home.port.write_text(str(listener.getsockname()[1]))
    return listener


def _wait_for_stdin_to_close(then: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):
        while os.read(0, 4096):
            pass
    then()


async def _warm_up(runs: Runs) -> None:
    """Load the main model's SDK and prices now, so that the first task does not wait for them."""
    with contextlib.suppress(Problem):
        settings = runs.installation.settings.read()
        model = runs.library.describe(default_model(settings, os.environ) or "", settings, os.environ)
        await runs.connections.prepare(model.provider, tuple(model.options.addresses))
        await catalog.record(model)
    gc.freeze()


class _Lives:
    """After a restore the backend starts afresh on the same socket, where new clients wait meanwhile."""

    def __init__(self, home: Home, listener: socket.socket, url: str, token: str) -> None:
        self._home, self._listener, self._url, self._token = home, listener, url, token
        self._server: _Server | None = None
        self.finished = False

    def finish(self, *_: object) -> None:
        self.finished = True
        if self._server:
            self._server.finish()

    async def live(self, failure: Problem | None, ready: Callable[[str, str], None]) -> "Restore | None":
        """Serves until it is told to end, or a restore is ready to be applied."""
        async with running(self._home, serving=True) as runs:
            standing = runs.services.get(Standing)
            standing.failure = failure
            sign_in = SignIn(runs.installation, self._url, self._token)
            server = self._server = _Server(_config(runs, sign_in))
            if self.finished:
                return None
            for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, self.finish)
            tasks = [
                asyncio.create_task(work) for work in (_warm_up(runs), server.finish_on(standing.restart))
            ]
            backend_file.publish(self._home, self._url, self._token)
            try:
                ready(self._url, sign_in.link(OWNER))
                await server.serve([self._listener.dup()])
            finally:
                for task in tasks:
                    task.cancel()
            if standing.restore:
                await server.drop_clients()
            else:
                self._listener.close()
                backend_file.withdraw(self._home, self._url, self._token)
        return standing.restore


def _config(runs: Runs, sign_in: SignIn) -> uvicorn.Config:
    api, web_app = Api(), WebApp()
    api.state.runs, api.state.sign_in = runs, sign_in
    api.router.default = web_app
    config = uvicorn.Config(
        Gate(api, sign_in, web_app),
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=MAX_BODY_MB * 2**20,
        ws_per_message_deflate=False,
    )
    config.load()
    return config


def _apply(restore: "Restore") -> Problem | None:
    try:
        with contextlib.closing(restore):
            restore.apply()
    except Problem as problem:
        return problem
    return None


async def serve(
    home: Home, host: str, port: int | None, exit_with_stdin: bool, ready: Callable[[str, str], None]
) -> None:
    """Calls `ready` with the address and a one-time sign-in link."""
    home.create()
    listener = _listen_as_before(home, host) if port is None else _listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    token = owner_token(home)
    refuse_newer_checkpoints(home.path)
    lives = _Lives(home, listener, url, token)
    if exit_with_stdin:
        threading.Thread(target=_wait_for_stdin_to_close, args=(lives.finish,), daemon=True).start()
    try:
        restore = await lives.live(None, ready)
        while restore:
            failure = await asyncio.to_thread(_apply, restore)
            restore = None if lives.finished else await lives.live(failure, lambda url, link: None)
    finally:
        backend_file.withdraw(home, url, token)
        listener.close()
