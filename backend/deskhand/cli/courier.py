"""What the chat needs of a backend that may be in its own process, and busy with a run."""

import os
import threading
from typing import TYPE_CHECKING, cast
from urllib.parse import urlencode

from deskhand.cli.backend import Backend
from deskhand.cli.history import route
from deskhand.cli.language import t, words
from deskhand.cli.remote import Remote

if TYPE_CHECKING:
    from deskhand.cli.local import Local


class RemoteCourier:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def commands(self, folder: str = "") -> list[tuple[str, str, str]]:
        found = self._backend.call("GET", f"/commands?{urlencode({'folder': folder})}")
        return [(command["name"], words(command["argument"]), words(command["help"])) for command in found]

    def send(self, conversation: str, text: str, later: bool) -> None:
        self._backend.call("POST", f"{route(conversation)}/messages", {"text": text, "later": later})

    def join(self, sender: threading.Thread) -> None:
        sender.join()


class LocalCourier:
    """Its routes would load the web framework, and its loop turns only while the main thread waits on it."""

    def __init__(self, local: "Local") -> None:
        import asyncio

        async def running_loop() -> asyncio.AbstractEventLoop:
            return asyncio.get_running_loop()

        self._local = local
        self._loop = local.wait(running_loop())

    def commands(self, folder: str = "") -> list[tuple[str, str, str]]:
        from deskhand.runtime.commands import available

        runs = self._local.runs
        scope = runs.scope(self._local.account, folder and os.path.realpath(folder))
        found = self._local.wait(available(runs.features, scope)).values()
        return [(command.name, t(*command.argument), t(*command.help)) for command in found]

    def send(self, conversation: str, text: str, later: bool) -> None:
        import asyncio

        steer = self._local.runs.steer(self._local.account, conversation, text, later=later)
        asyncio.run_coroutine_threadsafe(steer, self._loop).result()

    def join(self, sender: threading.Thread) -> None:
        import asyncio

        self._local.wait(asyncio.to_thread(sender.join))


Courier = RemoteCourier | LocalCourier


def courier_for(backend: Backend) -> Courier:
    return RemoteCourier(backend) if isinstance(backend, Remote) else LocalCourier(cast("Local", backend))
