"""Connections into and out of a container that has no network, carried over its standard input and output.

A mounted socket would be simpler, but does not cross into the virtual machine that runs containers on macOS
and Windows. Deskhand imports this file for its end. The image's Python, 3.8 on, runs it for the other.
"""

from __future__ import annotations

import asyncio
import contextlib
import socket
import struct
import sys
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

HEADER = struct.Struct("!BQI")
OPEN, DATA, TAKEN, CLOSE = range(4)
CHUNK = 2**16
# Chunks under way on one connection, so that a slow reader neither fills memory nor holds up the others.
WINDOW = 16
CONNECTIONS = 512
LISTENING = "0A"
# Podman will not remove a container whose network others still use, so this one must be the last to end.
LINGER_SECONDS = 10


class _Channel:
    def __init__(self) -> None:
        self.inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.room = asyncio.Semaphore(WINDOW)
        self.task: asyncio.Task[None] | None = None


class Relay:
    """One end. `connect` makes the connection that the other end asks for by name, or raises an OSError."""

    def __init__(self, pipe: Streams, connect: Callable[[str], Awaitable[Streams]], *, first_id: int) -> None:
        self._reader, self._writer = pipe
        self._connect = connect
        self._next_id = first_id
        self._channels: dict[int, _Channel] = {}
        self.ended = False

    def carry(self, name: str, streams: Streams) -> None:
        """Join `streams` to the other end's connection of this name. They close if there is none."""
        if self.ended or len(self._channels) >= CONNECTIONS:
            streams[1].close()
            return
        id, self._next_id = self._next_id, self._next_id + 2
        self._send(OPEN, id, name.encode())
        self._begin(id, self._join(id, streams), streams[1].close)

    async def run(self) -> None:
        try:
            while True:
                kind, id, size = HEADER.unpack(await self._reader.readexactly(HEADER.size))
                if size > CHUNK:
                    return
                self._receive(kind, id, await self._reader.readexactly(size))
        except (EOFError, OSError):
            pass
        finally:
            self.ended = True
            tasks = [channel.task for channel in self._channels.values() if channel.task]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _send(self, kind: int, id: int, data: bytes = b"") -> None:
        if not self.ended and not self._writer.is_closing():
            self._writer.write(HEADER.pack(kind, id, len(data)) + data)

    def _receive(self, kind: int, id: int, data: bytes) -> None:
        channel = self._channels.get(id)
        if channel is None:
            if kind == OPEN and len(self._channels) < CONNECTIONS:
                self._begin(id, self._accept(id, data.decode(errors="replace")), lambda: None)
            elif kind == OPEN:
                self._send(CLOSE, id)
        elif kind == DATA and channel.inbox.qsize() <= WINDOW:
            channel.inbox.put_nowait(data)
        elif kind == TAKEN:
            channel.room.release()
        elif channel.task:
            channel.task.cancel()

    def _begin(self, id: int, work: Coroutine[None, None, None], release: Callable[[], None]) -> None:
        def finish(task: asyncio.Task[None]) -> None:
            del self._channels[id]
            self._send(CLOSE, id)
            release()

        channel = self._channels[id] = _Channel()
        channel.task = asyncio.ensure_future(work)
        channel.task.add_done_callback(finish)

    async def _accept(self, id: int, name: str) -> None:
        with contextlib.suppress(OSError):
            await self._join(id, await self._connect(name))

    async def _join(self, id: int, streams: Streams) -> None:
        channel, (reader, writer) = self._channels[id], streams

        async def send() -> None:
            data = b"-"
            while data:
                try:
                    data = await reader.read(CHUNK)
                except OSError:
                    data = b""
                await channel.room.acquire()
                self._send(DATA, id, data)
            for _ in range(WINDOW):  # closing before all of it is taken would cut it short
                await channel.room.acquire()

        sending = asyncio.ensure_future(send())
        try:
            with contextlib.suppress(OSError):
                while data := await channel.inbox.get():
                    writer.write(data)
                    await writer.drain()
                    self._send(TAKEN, id)
                self._send(TAKEN, id)
                writer.write_eof()
            await sending
        finally:
            sending.cancel()
            writer.close()


async def stream_pair() -> tuple[Streams, Streams]:
    near, far = socket.socketpair()
    return await asyncio.open_connection(sock=near), await asyncio.open_connection(sock=far)


def _listening() -> set[int]:
    ports = set()
    for table in ("/proc/net/tcp", "/proc/net/tcp6"):
        with contextlib.suppress(OSError), open(table) as file:
            rows = [line.split() for line in file]
            ports |= {int(row[1].split(":")[1], 16) for row in rows if row[3] == LISTENING}
    return ports


class _Inside:
    """Answers `ports`, `dial PORT`, and `listen`, which opens a port to Deskhand while the request lasts."""

    def __init__(self, pipe: Streams) -> None:
        self.relay = Relay(pipe, self._connect, first_id=1)
        self._doors: dict[int, asyncio.Task[None]] = {}

    async def _connect(self, name: str) -> Streams:
        if name.startswith("dial "):
            try:
                return await asyncio.open_connection("127.0.0.1", int(name[5:]))
            except OSError:
                return await asyncio.open_connection("::1", int(name[5:]))
        near, far = await stream_pair()
        if name == "listen":
            listener = socket.create_server(("127.0.0.1", 0))
            port = listener.getsockname()[1]
            self._doors[port] = asyncio.ensure_future(self._listen(listener, port, near))
        else:
            near[1].write(" ".join(map(str, sorted(_listening() - set(self._doors)))).encode())
            near[1].close()
        return far

    async def _listen(self, listener: socket.socket, port: int, request: Streams) -> None:
        server = await asyncio.start_server(lambda *peer: self.relay.carry(str(port), peer), sock=listener)
        request[1].write(b"%d\n" % port)
        with contextlib.suppress(OSError):
            await request[0].read()
        server.close()
        request[1].close()
        del self._doors[port]


async def _serve() -> None:
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), sys.stdin)
    transport, protocol = await loop.connect_write_pipe(asyncio.Protocol, sys.stdout)
    writer = asyncio.StreamWriter(transport, protocol, None, loop)
    writer.write(b"\0")
    await _Inside((reader, writer)).relay.run()


if __name__ == "__main__":
    asyncio.run(_serve())
    time.sleep(LINGER_SECONDS)
