"""Running the backend until it is told to end."""

import asyncio
import contextlib
import gc
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator

import uvicorn

from deskhand.app import running
from deskhand.base import backend_file
from deskhand.base.account import OWNER
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.models import catalog
from deskhand.models.providers import default_model
from deskhand.runtime.runs import Runs
from deskhand.server.api import Api
from deskhand.server.gate import MAX_BODY_MB, Gate
from deskhand.server.signin import SignIn, owner_token
from deskhand.server.web_app import WebApp


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again as it returns, before the runs have been closed."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self.finish)
        yield

    def finish(self, *_: object) -> None:
        # Event streams never end by themselves, so open connections are not waited for.
        self.should_exit = self.force_exit = True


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


async def serve(
    home: Home, host: str, port: int | None, exit_with_stdin: bool, ready: Callable[[str, str], None]
) -> None:
    """Calls `ready` with the address and a one-time sign-in link."""
    # What has been imported lasts for good, and a collection that scanned it would stall a request.
    gc.freeze()
    home.create()
    listener = _listen_as_before(home, host) if port is None else _listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    token = owner_token(home)
    async with running(home, serving=True) as runs:
        api, web_app, sign_in = Api(), WebApp(), SignIn(runs.installation, url, token)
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
        server = _Server(config)
        if exit_with_stdin:
            threading.Thread(target=_wait_for_stdin_to_close, args=(server.finish,), daemon=True).start()
        warming = asyncio.create_task(_warm_up(runs))
        backend_file.publish(home, url, token)
        try:
            with server.capture_signals():
                ready(url, sign_in.link(OWNER))
                await server.serve([listener])
        finally:
            backend_file.withdraw(home, url, token)
            warming.cancel()
