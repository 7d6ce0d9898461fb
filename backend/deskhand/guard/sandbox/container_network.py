"""A workspace's private loopback: an idle container without a network, which its commands join."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from deskhand.guard.sandbox.container_engine import Attached
from deskhand.guard.sandbox.container_relay import Relay, stream_pair
from deskhand.guard.sandbox.kind import Streams


class Network:
    def __init__(self, holder: Attached) -> None:
        self._holder = holder
        self.name = holder.name
        self._doors: dict[str, int] = {}
        self._relay = Relay((holder.output, holder.input), self._connect, first_id=0)
        self._relaying = asyncio.create_task(self._relay.run())

    async def answers(self) -> bool:
        """Its container may have been removed a moment ago, with the news still on its way."""
        with contextlib.suppress(OSError):
            async with self.door(0):
                return True
        return False

    async def _connect(self, door: str) -> Streams:
        if door not in self._doors:
            raise ConnectionRefusedError(f"no command has a proxy at {door}")
        return await asyncio.open_connection("127.0.0.1", self._doors[door])

    async def _open(self, name: str) -> Streams:
        near, far = await stream_pair()
        self._relay.carry(name, far)
        return near

    @contextlib.asynccontextmanager
    async def door(self, host_port: int) -> AsyncIterator[int]:
        """A port inside that leads to this one of the host's loopback."""
        reader, writer = await self._open("listen")
        with contextlib.closing(writer):
            door = (await reader.readline()).decode().strip()
            if not door.isdigit():
                raise ConnectionError("the container that holds the workspace's network has ended")
            self._doors[door] = host_port
            try:
                yield int(door)
            finally:
                del self._doors[door]

    async def ports(self) -> list[int]:
        reader, writer = await self._open("ports")
        with contextlib.closing(writer):
            return [int(port) for port in (await reader.read()).split()]

    async def dial(self, port: int) -> Streams:
        return await self._open(f"dial {port}")

    async def close(self) -> None:
        await self._holder.end(patience=0)
        await self._relaying
