"""Proof for `deskhand doctor` that the SDK is whole."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from mcp import Client
from mcp.server import MCPServer

from deskhand.features.mcp import calling, signing_in  # noqa: F401
from deskhand.features.mcp.content import Reader


async def _round_trip() -> str:
    server = MCPServer("self-test")

    @server.tool()
    def echo(text: str) -> str:
        return text

    async with Client(server, mode="legacy") as client:
        said = Reader(None).text((await client.call_tool("echo", {"text": "hello"})).content)
        if said != "hello":
            raise RuntimeError(f"the SDK's echo said {said!r}")
        return f"protocol {client.protocol_version}"


def check() -> str:
    with ThreadPoolExecutor(1) as pool:  # the caller's thread may have a loop running
        return pool.submit(asyncio.run, _round_trip()).result()
