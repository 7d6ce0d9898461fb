"""The user's way to the servers that commands start.

Each has a name of its own under `.localhost`. Browsers send no cookie of Deskhand's to it, and neither
another user of the machine nor a web page can guess it.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path

import h11

from deskhand.guard.egress.streams import Listeners, Streams, pour, refuse, relay

CONNECTIONS_AT_MOST = 512
HEAD_SECONDS = 60


class Doorway:
    def __init__(self, dial: Callable[[Path, int], Awaitable[Streams]]) -> None:
        self._dial = dial
        self._names: dict[tuple[Path, int], str] = {}
        self._listeners = Listeners(self._handle, CONNECTIONS_AT_MOST)
        self._opening = asyncio.Lock()

    async def url(self, workspace: Path, port: int) -> str:
        async with self._opening:
            if not self._listeners.servers:
                self._listeners.servers.append(
                    await asyncio.start_server(self._listeners.accept, "127.0.0.1", 0)
                )
        name = self._names.setdefault((workspace, port), f"p{port}-{secrets.token_hex(12)}.localhost")
        return f"http://{name}:{self._listeners.servers[0].sockets[0].getsockname()[1]}/"

    async def close(self) -> None:
        await self._listeners.close()

    async def _handle(self, near: Streams) -> None:
        """The first request chooses the server, and the rest passes unread, WebSockets included."""
        reader, writer = near
        try:
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), HEAD_SECONDS)
        except (EOFError, asyncio.LimitOverrunError):
            return
        parser = h11.Connection(h11.SERVER)
        parser.receive_data(head)
        request = parser.next_event()
        headers = dict(request.headers) if isinstance(request, h11.Request) else {}
        host = headers.get(b"host", b"").partition(b":")[0].lower()
        known = [place for place, name in self._names.items() if secrets.compare_digest(name.encode(), host)]
        if not known:
            refuse(writer, HTTPStatus.NOT_FOUND, "There is no server of this name.\n没有此名称的服务器。")
            return
        try:
            far = await self._dial(*known[0])
        except OSError:
            refuse(writer, HTTPStatus.BAD_GATEWAY, "This server is not running.\n此服务器未在运行。")
            return
        far[1].write(head)
        await relay(pour(reader, far[1]), far, writer)
