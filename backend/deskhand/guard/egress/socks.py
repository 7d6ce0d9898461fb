"""A connection through the user's SOCKS5 proxy, which resolves the name itself."""

import asyncio
from urllib.parse import SplitResult, unquote

from socksio import SOCKSError, socks5

from deskhand.guard.egress.streams import Streams
from deskhand.guard.reach import Destination

PORT = 1080
# By the kind of address that a reply ends with. A name has its length before it.
ADDRESS_BYTES = {1: 4, 4: 16}


async def tunnel(proxy: SplitResult, destination: Destination) -> Streams:
    streams = await asyncio.open_connection(proxy.hostname, proxy.port or PORT)
    try:
        await _negotiate(streams, proxy, destination)
    except BaseException as error:
        streams[1].close()
        if isinstance(error, EOFError | SOCKSError):
            raise OSError("the user's proxy gave no SOCKS5 answer") from error
        raise
    return streams


async def _negotiate(streams: Streams, proxy: SplitResult, destination: Destination) -> None:
    (reader, writer), client = streams, socks5.SOCKS5Connection()
    methods = socks5.SOCKS5AuthMethod
    method = methods.USERNAME_PASSWORD if proxy.username else methods.NO_AUTH_REQUIRED
    client.send(socks5.SOCKS5AuthMethodsRequest([method]))
    writer.write(client.data_to_send())
    if client.receive_data(await reader.readexactly(2)) != socks5.SOCKS5AuthReply(method):
        raise OSError("the user's proxy wants another kind of sign-in")
    if proxy.username:
        name, password = unquote(proxy.username).encode(), unquote(proxy.password or "").encode()
        client.send(socks5.SOCKS5UsernamePasswordRequest(name, password))
        writer.write(client.data_to_send())
        if client.receive_data(await reader.readexactly(2)) != socks5.SOCKS5UsernamePasswordReply(True):
            raise OSError("the user's proxy refused the password")
    address = destination.host, destination.port
    client.send(socks5.SOCKS5CommandRequest.from_address(socks5.SOCKS5Command.CONNECT, address))
    writer.write(client.data_to_send())
    # No further than the reply, since what follows belongs to the tunnel.
    _, failure, _, kind = await reader.readexactly(4)
    if failure:
        raise OSError(f"the user's proxy could not connect (SOCKS5 code {failure})")
    await reader.readexactly((ADDRESS_BYTES.get(kind) or (await reader.readexactly(1))[0]) + 2)
