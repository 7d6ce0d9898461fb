"""Moving bytes and HTTP events between connections."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import h11

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
CHUNK = 2**16


async def receive(connection: h11.Connection, reader: asyncio.StreamReader) -> object:
    while (event := connection.next_event()) is h11.NEED_DATA:
        connection.receive_data(await reader.read(CHUNK))
    return event


async def pour(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while data := await reader.read(CHUNK):
        writer.write(data)
        await writer.drain()
    if writer.can_write_eof():
        writer.write_eof()


async def relay(sending: Awaitable[None], far: Streams, near: asyncio.StreamWriter) -> None:
    """Pass on what `far` answers until it has finished, while `sending` feeds it."""

    async def send() -> None:
        try:
            await sending
        except (OSError, h11.ProtocolError):
            far[1].close()

    task = asyncio.create_task(send())
    try:
        await pour(far[0], near)
    finally:
        task.cancel()
        far[1].close()


def refuse(writer: asyncio.StreamWriter, status: HTTPStatus, text: str, *headers: str) -> None:
    body = f"{text}\n".encode()
    head = [f"HTTP/1.1 {status.value} {status.phrase}", "Content-Type: text/plain; charset=utf-8", *headers]
    writer.write(
        "\r\n".join([*head, f"Content-Length: {len(body)}", "Connection: close", "", ""]).encode() + body
    )


class Listeners:
    """Servers that share one handler, and whose connections end when they are closed."""

    def __init__(self, handle: Callable[[Streams], Awaitable[None]], at_most: int) -> None:
        self.servers: list[asyncio.Server] = []
        self._handle = handle
        self._at_most = at_most
        self._open: dict[asyncio.Task[None], asyncio.StreamWriter] = {}

    def accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def serve() -> None:
            with contextlib.suppress(OSError, h11.ProtocolError), contextlib.closing(writer):
                await self._handle((reader, writer))

        if len(self._open) >= self._at_most:
            writer.close()
            return
        task = asyncio.create_task(serve())
        self._open[task] = writer
        task.add_done_callback(self._open.pop)

    async def close(self) -> None:
        self._at_most = 0
        for server in self.servers:
            server.close()
        for task, writer in self._open.items():
            task.cancel()
            writer.transport.abort()
        await asyncio.gather(*self._open, return_exceptions=True)
