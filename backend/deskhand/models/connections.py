"""The SDK clients, shared by all runs so that connections stay open."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from deskhand.models import failures
from deskhand.models.deferred import defer_package
from deskhand.models.local import LocalServers
from deskhand.models.providers import Model, Provider

if TYPE_CHECKING:
    import httpx2
    from anthropic import AsyncAnthropic
    from openai import AsyncOpenAI

CONNECT_SECONDS = 15
SILENCE_SECONDS = 600


@dataclass
class _Sdk:
    client: "AsyncOpenAI | AsyncAnthropic"
    base_url: str
    status_error: Any
    connection_error: type[Exception]


class Connections:
    def __init__(self, local: LocalServers) -> None:
        self.local = local
        self._sdks: dict[Provider, _Sdk] = {}
        self._opening = asyncio.Lock()

    async def prepare(self, provider: Provider) -> _Sdk:
        if provider not in self._sdks:
            async with self._opening:
                if provider not in self._sdks:
                    self._sdks[provider] = await asyncio.to_thread(_open, provider)
        return self._sdks[provider]

    @asynccontextmanager
    async def request(self, model: Model, path: str, body: bytes | None) -> "AsyncIterator[httpx2.Response]":
        """POST the encoded body, or GET without one. The SDKs' typed calls would encode it all again."""
        sdk = await self.prepare(
            await self.local.serving(model) if model.provider.managed else model.provider
        )
        import httpx2

        client: Any = sdk.client
        if path.startswith("/"):
            path = sdk.base_url + path  # the SDK takes long to join a relative one
        try:
            if body is None:
                response = await client.get(path, cast_to=httpx2.Response)
            else:
                response = await client.post(path, content=body, cast_to=httpx2.Response, stream=True)
        except sdk.status_error as error:
            raise failures.refused(model, error.status_code, error.body, error.response.headers) from error
        except (sdk.connection_error, httpx2.RequestError) as error:
            raise failures.unreachable(model, error) from error
        try:
            yield response
        except httpx2.RequestError as error:
            raise failures.ended_early(model) from error
        finally:
            await response.aclose()

    async def close(self) -> None:
        for sdk in self._sdks.values():
            await sdk.client.close()
        await self.local.close()


def _open(provider: Provider) -> _Sdk:
    """Runs on a thread: importing an SDK takes a large part of a second."""
    import ssl

    import httpx2

    # Loading the system's certificates is slow, and plain HTTP needs none: this context trusts nobody.
    plain = provider.base_url.startswith("http:") and not provider.proxy
    try:
        transport = httpx2.AsyncHTTPTransport(
            verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if plain else True,
            limits=httpx2.Limits(max_connections=None),
            proxy=provider.proxy or None,
        )
    except (ValueError, httpx2.InvalidURL) as error:
        raise failures.bad_proxy() from error
    options: dict[str, Any] = {
        "max_retries": 0,
        "api_key": provider.key or "none",
        "base_url": provider.base_url,
        "timeout": httpx2.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
        "http_client": httpx2.AsyncClient(transport=transport),
    }
    if provider.format == "anthropic":
        import anthropic

        base_url = options["base_url"] = provider.base_url.removesuffix("/v1")
        client = anthropic.AsyncAnthropic(**options)
        return _Sdk(client, base_url, anthropic.APIStatusError, anthropic.APIConnectionError)
    defer_package("openai.types")  # these two are most of its import time
    defer_package("openai.types.responses")
    import openai

    base_url = provider.base_url.removesuffix("/v1") if provider.format == "ollama" else provider.base_url
    return _Sdk(openai.AsyncOpenAI(**options), base_url, openai.APIStatusError, openai.APIConnectionError)
