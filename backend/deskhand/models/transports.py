"""Our additions to httpx2. Imported on the thread that opens an SDK."""

import socket
import time
from collections.abc import AsyncIterator, Callable, Sequence

import httpx2

from deskhand.models.failures import causes

# A failing look-up can take many seconds, so an address that worked is kept for a while.
KEPT_SECONDS = 300


class FallbackAddresses(httpx2.AsyncBaseTransport):
    """Tries these IP addresses when the name does not resolve. The certificate must still be the name's."""

    def __init__(self, transport: httpx2.AsyncBaseTransport, addresses: Sequence[str]) -> None:
        self._transport = transport
        self._addresses = addresses
        self._kept: list[str] = []
        self._kept_until = 0.0

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        kept = self._kept if time.monotonic() < self._kept_until else []
        failure: Exception = httpx2.ConnectError("no address")
        for address in dict.fromkeys([*kept, None, *self._addresses]):
            try:
                response = await self._transport.handle_async_request(_to(address, request))
            except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                # A look-up that hangs ends as a timeout.
                unresolved = (socket.gaierror, httpx2.ConnectTimeout)
                if address is None and not any(isinstance(cause, unresolved) for cause in causes(error)):
                    raise
                failure, self._kept = error, []
            else:
                if address and address not in kept:
                    self._kept, self._kept_until = [address], time.monotonic() + KEPT_SECONDS
                return response
        raise failure

    async def aclose(self) -> None:
        await self._transport.aclose()


def _to(address: str | None, request: httpx2.Request) -> httpx2.Request:
    if address is None:
        return request
    return httpx2.Request(
        request.method,
        request.url.copy_with(host=address),
        headers=request.headers,
        stream=request.stream,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
    )


class Overheard(httpx2.AsyncByteStream):
    """A response's body, with each chunk shown to `hear`."""

    def __init__(self, response: httpx2.Response, hear: Callable[[bytes], None]) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        self._stream = response.stream
        self._hear = hear

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self._hear(chunk)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
