"""One command's HTTP proxy. Its credential keeps a command beside it from borrowing what it was allowed."""

import asyncio
import base64
import secrets
import socket
import sys
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import h11

from deskhand.guard.egress.address import destination
from deskhand.guard.egress.admission import Admission
from deskhand.guard.egress.streams import Listeners, Streams, pour, receive, refuse, relay
from deskhand.guard.reach import Destination

CONNECTIONS_AT_MOST = 256
HEAD_SECONDS = 30
OWN_HEADERS = (b"host", b"connection", b"keep-alive", b"upgrade", b"proxy-authorization", b"proxy-connection")


def _target(request: h11.Request) -> tuple[Destination, bytes]:
    if request.method == b"CONNECT":
        url = urlsplit(f"//{request.target.decode()}")
        return destination(url.hostname or "", url.port or 0), b""
    url = urlsplit(request.target.decode())
    if url.scheme != "http":
        raise ValueError("use CONNECT for anything but an http:// address")
    path = (url.path or "/") + (f"?{url.query}" if url.query else "")
    return destination(url.hostname or "", url.port or 80), path.encode()


class Proxy:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self.credential = f"deskhand:{secrets.token_hex(16)}"
        self._listeners = Listeners(self._handle, CONNECTIONS_AT_MOST)

    async def serve(self, listener: socket.socket) -> None:
        self._listeners.servers.append(await asyncio.start_server(self._listeners.accept, sock=listener))

    async def serve_unix(self, path: Path) -> None:
        if sys.platform == "win32":
            raise OSError("asyncio has no Unix sockets on Windows")
        self._listeners.servers.append(await asyncio.start_unix_server(self._listeners.accept, path))

    async def serve_loopback(self) -> int:
        listener = socket.create_server(("127.0.0.1", 0))
        await self.serve(listener)
        return int(listener.getsockname()[1])

    def variables(self, port: int, host: str = "127.0.0.1") -> dict[str, str]:
        url = f"http://{self.credential}@{host}:{port}"
        lower = {"http_proxy": url, "https_proxy": url, "no_proxy": "localhost,127.0.0.1,::1,0.0.0.0"}
        upper = {name.upper(): value for name, value in lower.items()}
        return upper | ({} if sys.platform == "win32" else lower) | {"NODE_USE_ENV_PROXY": "1"}

    async def close(self) -> None:
        await self._listeners.close()
        await self._admission.close()

    def _is_ours(self, request: h11.Request) -> bool:
        given = dict(request.headers).get(b"proxy-authorization", b"").partition(b" ")[2]
        return secrets.compare_digest(given, base64.b64encode(self.credential.encode()))

    async def _handle(self, near: Streams) -> None:
        reader, writer = near
        server = h11.Connection(h11.SERVER)
        async with asyncio.timeout(HEAD_SECONDS):
            request = await receive(server, reader)
        if not isinstance(request, h11.Request):
            return
        if not self._is_ours(request):
            challenge = 'Proxy-Authenticate: Basic realm="Deskhand"'
            refuse(writer, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED, "Use $HTTPS_PROXY as it is.", challenge)
            return
        try:
            named, path = _target(request)
        except ValueError as error:
            refuse(writer, HTTPStatus.BAD_REQUEST, f"Deskhand's proxy: {error}.")
            return
        route = await self._admission.admit(named, secure=not path)
        if route is None:
            refuse(writer, HTTPStatus.FORBIDDEN, f"Deskhand's sandbox did not allow {named.name}.")
            return
        try:
            far = await route.open()
        except (OSError, ValueError) as error:
            refuse(writer, HTTPStatus.BAD_GATEWAY, f"Cannot reach {named.name}: {str(error) or 'timed out'}.")
            return

        async def forward() -> None:
            # Framed by h11, so that no second request reaches an upstream proxy without being judged.
            client = h11.Connection(h11.CLIENT)
            own = (
                (*OWN_HEADERS, b"content-length")
                if b"transfer-encoding" in dict(request.headers)
                else OWN_HEADERS
            )
            headers = [header for header in request.headers.raw_items() if header[0].lower() not in own]
            far[1].write(client.send(route.request(request.method, path, headers)))
            while isinstance(event := await receive(server, reader), h11.Data):
                far[1].write(client.send(event))
                await far[1].drain()
            far[1].write(client.send(h11.EndOfMessage()))

        if path:
            await relay(forward(), far, writer)
        else:
            writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            far[1].write(server.trailing_data[0])
            await relay(pour(reader, far[1]), far, writer)
