"""The way to a destination: straight to its pinned addresses, or through the user's own proxy."""

import asyncio
import base64
import socket
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import SplitResult, unquote, urlsplit

import h11

from deskhand.base.proxies import proxy_for
from deskhand.guard.egress.address import Address, literal, pin
from deskhand.guard.egress.streams import Streams, receive
from deskhand.guard.reach import Destination

CONNECT_SECONDS = 20
# Long enough for a slow link, short enough that a dead IPv6 route does not hold up the next address.
NEXT_ADDRESS_SECONDS = 3
SOCKS = ("socks5", "socks5h")


async def resolve(host: str) -> list[Address]:
    if host == "localhost" or host.endswith(".localhost"):
        return [ip_address("127.0.0.1"), ip_address("::1")]
    if (address := literal(host)) is not None:
        return [address]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror:
        return []
    return list(dict.fromkeys(filter(None, (literal(str(entry[4][0])) for entry in found))))


@dataclass(frozen=True)
class Route:
    """`secure` routes are tunnels. The others carry plain HTTP, which an upstream HTTP proxy reads itself."""

    destination: Destination
    addresses: Sequence[Address]
    upstream: SplitResult | None
    secure: bool

    @classmethod
    async def find(
        cls, named: Destination, environment: Mapping[str, str], *, secure: bool, fake_ip: bool = False
    ) -> "Route":
        """A look-up tells the name to whoever runs its domain, so `named` must be allowed already."""
        judged, addresses = pin(named, await resolve(named.host), fake_ip=fake_ip)
        if judged.private and addresses:
            return cls(judged, addresses, None, secure)
        upstream = proxy_for(named.host, "https" if secure else "http", environment)
        return cls(judged, addresses, urlsplit(upstream) if upstream else None, secure)

    @property
    def authority(self) -> str:
        host, port = self.destination.host, self.destination.port
        return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    def request(self, method: bytes, path: bytes, headers: Sequence[tuple[bytes, bytes]]) -> h11.Request:
        """The only request of its connection."""
        host = self.authority.removesuffix(":443" if self.secure else ":80").encode()
        headers = [(b"Host", host), *headers, (b"Connection", b"close")]
        if self.upstream and self.upstream.scheme not in SOCKS and not self.secure:
            path, headers = b"http://" + host + path, [*headers, *self._credentials()]
        return h11.Request(method=method, target=path, headers=headers)

    async def open(self) -> Streams:
        async with asyncio.timeout(CONNECT_SECONDS):
            return await (self._through(self.upstream) if self.upstream else self._direct())

    def _credentials(self) -> list[tuple[bytes, bytes]]:
        if not self.upstream or not self.upstream.username:
            return []
        pair = f"{unquote(self.upstream.username)}:{unquote(self.upstream.password or '')}"
        return [(b"Proxy-Authorization", b"Basic " + base64.b64encode(pair.encode()))]

    async def _direct(self) -> Streams:
        failure = OSError(f"{self.destination.host} has no address")
        for left, address in zip(range(len(self.addresses), 0, -1), self.addresses, strict=True):
            try:
                async with asyncio.timeout(NEXT_ADDRESS_SECONDS if left > 1 else None):
                    return await asyncio.open_connection(str(address), self.destination.port)
            except OSError as error:
                failure = error
        raise failure

    async def _through(self, proxy: SplitResult) -> Streams:
        if proxy.scheme in SOCKS:
            from deskhand.guard.egress.socks import tunnel

            return await tunnel(proxy, self.destination)
        if proxy.scheme not in ("http", "https"):
            raise OSError(f"the user's proxy is {proxy.scheme}, and only HTTP and SOCKS5 proxies can be used")
        tls = proxy.scheme == "https"
        reader, writer = await asyncio.open_connection(
            proxy.hostname, proxy.port or (443 if tls else 80), ssl=tls
        )
        if not self.secure:
            return reader, writer
        try:
            client, target = h11.Connection(h11.CLIENT), self.authority.encode()
            headers = [(b"Host", target), *self._credentials()]
            writer.write(client.send(h11.Request(method="CONNECT", target=target, headers=headers)))
            # No further than the head, since what follows belongs to the tunnel.
            client.receive_data(await reader.readuntil(b"\r\n\r\n"))
            answer = await receive(client, reader)
            if not isinstance(answer, h11.Response) or answer.status_code >= 300:
                raise OSError(f"the user's proxy answered {getattr(answer, 'status_code', 'nothing')}")
        except BaseException as error:
            writer.close()
            if isinstance(error, EOFError | asyncio.LimitOverrunError | h11.ProtocolError):
                raise OSError("the user's proxy gave no HTTP answer") from error
            raise
        return reader, writer
