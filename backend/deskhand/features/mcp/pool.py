"""The connections of this process, which all conversations share."""

import asyncio

from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.connection import Connection


class Pool:
    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self._connections: dict[object, Connection] = {}

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    def peek(self, server: Server) -> Connection | None:
        return self._connections.get(server.key)

    def get(self, server: Server) -> Connection:
        connection = self._connections.setdefault(server.key, Connection(server, self.announce))
        connection.server = server  # its next start takes the latest caller's variables
        return connection

    async def drop(self, server: Server) -> None:
        """In every folder, and under every definition that it has had."""
        keys = [key for key, one in self._connections.items() if one.server.key[:2] == server.key[:2]]
        await asyncio.gather(*(self._connections.pop(key).close() for key in keys))
        self.announce()

    async def stop(self, conversation: str) -> None:
        """Stop cancels the conversation's calls, and the servers go on for the others."""

    async def close(self) -> None:
        await asyncio.gather(*(connection.close() for connection in self._connections.values()))


def connection_to(server: Server) -> Connection:
    return server.scope.services.get(Pool).get(server)
