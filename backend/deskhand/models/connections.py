"""The SDK clients, shared by all runs so that connections stay open."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from deskhand.base.problems import Problem
from deskhand.models import failures
from deskhand.models.deferred import defer_package
from deskhand.models.local import LocalServers
from deskhand.models.pacing import Pacing
from deskhand.models.providers import Model, Provider
from deskhand.models.silence import Watch, longest_silence

if TYPE_CHECKING:
    import httpx2
    from anthropic import AsyncAnthropic
    from openai import AsyncOpenAI

# These frame the request, so a user's value could only break it.
FRAMING = ("content-length", "transfer-encoding", "connection", "accept-encoding")


@dataclass
class _Sdk:
    client: "AsyncOpenAI | AsyncAnthropic"
    base_url: str
    status_error: Any
    connection_error: type[Exception]

    def url(self, path: str) -> str:
        """The SDK takes long to join a relative path. Its key goes to no other origin."""
        if path.startswith("/"):
            return self.base_url + path
        if urlsplit(path)[:2] != urlsplit(self.base_url)[:2]:
            raise ValueError("The URL is not on the provider's origin")
        return path


class Connections:
    def __init__(self, local: LocalServers) -> None:
        self.local = local
        self.pacing = Pacing()
        self._sdks: dict[tuple[Provider, tuple[str, ...]], _Sdk] = {}
        self._opening = asyncio.Lock()

    async def prepare(self, provider: Provider, addresses: tuple[str, ...] = ()) -> _Sdk:
        key = (provider, addresses)
        if key not in self._sdks:
            async with self._opening:
                if key not in self._sdks:
                    self._sdks[key] = await asyncio.to_thread(_open, provider, addresses)
        return self._sdks[key]

    @asynccontextmanager
    async def request(self, model: Model, path: str, body: bytes | None) -> "AsyncIterator[httpx2.Response]":
        """POST the encoded body, or GET without one. The SDKs' typed calls would encode it all again.

        `path` follows the base URL, or is a whole URL on the same origin.
        """
        try:
            provider = await self.local.serving(model) if model.provider.managed else model.provider
            sdk = await self.prepare(provider, tuple(model.options.addresses))
        except Problem as problem:
            raise failures.ModelFailure("refused", model, problem.en, problem.zh) from problem
        import httpx2

        from deskhand.models.transports import Overheard

        limit, response = longest_silence(model), None
        try:
            async with asyncio.timeout(None) as deadline:
                watch = Watch(limit, deadline)
                try:
                    response = await _send(sdk, model, path, body)
                    response.stream = Overheard(response, watch.hear)
                    yield response
                finally:
                    watch.stop()
        except (sdk.connection_error, httpx2.RequestError) as error:
            raise failures.ended_early(model) from error
        except TimeoutError as error:
            if not deadline.expired():
                raise
            raise failures.stalled(model, limit) from error
        finally:
            if response is not None:
                await response.aclose()

    async def close(self) -> None:
        for sdk in self._sdks.values():
            await sdk.client.close()
        await self.local.close()


async def _send(sdk: _Sdk, model: Model, path: str, body: bytes | None) -> "httpx2.Response":
    import httpx2

    client: Any = sdk.client
    headers = {name: value for name, value in model.options.headers.items() if name.lower() not in FRAMING}
    options = {"headers": headers} if headers else {}
    try:
        if body is None:
            response: httpx2.Response = await client.get(
                sdk.url(path), cast_to=httpx2.Response, options=options
            )
        else:
            response = await client.post(
                sdk.url(path), content=body, cast_to=httpx2.Response, options=options, stream=True
            )
    except sdk.status_error as error:
        raise failures.refused(model, error.status_code, error.body, error.response.headers) from error
    except (sdk.connection_error, httpx2.RequestError) as error:
        raise failures.unreachable(model, error) from error
    return response


def _open(provider: Provider, addresses: tuple[str, ...]) -> _Sdk:
    """Runs on a thread: importing an SDK takes a large part of a second."""
    import httpx2

    from deskhand.base.http import CONNECT_SECONDS, transport_for
    from deskhand.models.transports import FallbackAddresses

    transport: httpx2.AsyncBaseTransport
    transport = transport_for(urlsplit(provider.base_url).scheme, provider.proxy, os.environ)
    if addresses and not provider.proxy:  # a proxy looks the name up itself
        transport = FallbackAddresses(transport, addresses)
    # Compression would hide keep-alives from the watch, and makes gateways hold events back.
    http = httpx2.AsyncClient(transport=transport, headers={"Accept-Encoding": "identity"})
    options: dict[str, Any] = {
        "max_retries": 0,
        "api_key": provider.key or "none",
        "base_url": provider.base_url,
        "timeout": httpx2.Timeout(None, connect=CONNECT_SECONDS),
        "http_client": http,
    }
    if provider.format in ("anthropic", "ollama"):
        options["base_url"] = provider.base_url.removesuffix("/v1")
    if provider.format == "anthropic":
        import anthropic

        client = anthropic.AsyncAnthropic(**options)
        return _Sdk(client, options["base_url"], anthropic.APIStatusError, anthropic.APIConnectionError)
    defer_package("openai.types")  # these two are most of its import time
    defer_package("openai.types.responses")
    import openai

    return _Sdk(
        openai.AsyncOpenAI(**options), options["base_url"], openai.APIStatusError, openai.APIConnectionError
    )
