"""A server behind a URL, and the addresses that it may send Deskhand to."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Any

import httpx2
from mcp.client.oauth import OAuthError
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from deskhand.base.http import CONNECT_SECONDS, client_for
from deskhand.base.problems import Problem
from deskhand.features.mcp.configuration import Server
from deskhand.features.mcp.expanding import Expanded
from deskhand.features.mcp.stdio import LONGEST_MESSAGE
from deskhand.guard.egress.address import destination
from deskhand.guard.egress.route import Route


class Site:
    """A public server's word is never enough to reach the user's own network."""

    def __init__(self, server: Server, expanded: Expanded) -> None:
        self.server = server
        self.expanded = expanded
        self.url = expanded.definition.url
        self._private = False

    @classmethod
    async def find(cls, server: Server, expanded: Expanded) -> "Site":
        site = cls(server, expanded)
        site._private = await site._is_private(site.url)
        if site._private and not expanded.administrator:
            raise Problem(
                f"The MCP server {server.name} is on a private network; only an administrator can use it.",
                f"MCP 服务器 {server.name} 位于内部网络，仅管理员可以使用。",
            )
        return site

    async def _is_private(self, address: str) -> bool:
        try:
            url = httpx2.URL(address)
            named = destination(url.host, url.port or {"http": 80, "https": 443}[url.scheme])
        except (ValueError, KeyError, httpx2.InvalidURL):
            raise Problem(
                f"An address of the MCP server {self.server.name} is not a web address; check its URL.",
                f"MCP 服务器 {self.server.name} 的某个地址不是网址，请检查它的网址。",
            ) from None
        scope = self.server.scope
        fake_ip = scope.account.installation.settings.read().sandbox.fake_ip_dns
        route = await Route.find(named, scope.environment, secure=url.scheme == "https", fake_ip=fake_ip)
        return route.destination.private

    async def admit(self, address: str) -> None:
        if await self._is_private(address) and not self._private:
            raise OAuthError("It points to an address on a private network", reason="unsafe_url")

    def client(self) -> httpx2.AsyncClient:
        async def check(request: httpx2.Request) -> None:
            await self.admit(str(request.url))

        client = client_for(self.url, self.server.scope.environment)
        client.event_hooks["request"].append(check)
        return client


@contextlib.asynccontextmanager
async def transport(
    site: Site, auth: httpx2.Auth | None, on_status: Callable[[int], None], *, sse: bool
) -> AsyncIterator[tuple[Any, Any]]:
    async def note(response: httpx2.Response) -> None:
        if sse or response.request.method == "POST":
            on_status(response.status_code)

    client = await asyncio.to_thread(client_for, site.url, site.server.scope.environment)
    client.headers.update(site.expanded.definition.headers)
    client.timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)  # calls keep their own time
    client.event_hooks["response"].append(note)
    if auth:
        client.auth = auth
    if sse:

        def factory(
            headers: object = None, timeout: object = None, auth: object = None
        ) -> httpx2.AsyncClient:
            return client

        async with sse_client(
            site.url, httpx_client_factory=factory, max_sse_event_size=LONGEST_MESSAGE
        ) as ends:
            yield ends
    else:
        async with (
            client,
            streamable_http_client(
                site.url,
                http_client=client,
                max_sse_event_size=LONGEST_MESSAGE,
                keep_open_on_network_error=True,
            ) as ends,
        ):
            yield ends
