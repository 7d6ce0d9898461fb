"""Outgoing HTTP, with the user's proxy and certificate authorities.

Importing this and loading the authorities are both slow, so callers do them on a thread.
"""

import asyncio
import socket
import ssl
from collections.abc import Mapping

import httpx2

from deskhand.base.problems import Problem
from deskhand.base.proxies import proxy_for

CONNECT_SECONDS = 15
SILENCE_SECONDS = 60
# Probes find a connection that died with the network, and keep routers from forgetting a quiet one.
PROBES = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
    (socket.IPPROTO_TCP, getattr(socket, name), value)
    for name, value in {
        "TCP_KEEPIDLE": 30,
        "TCP_KEEPALIVE": 30,
        "TCP_KEEPINTVL": 10,
        "TCP_KEEPCNT": 4,
    }.items()
    if hasattr(socket, name)
]


def client_for(url: str, environment: Mapping[str, str]) -> httpx2.AsyncClient:
    """A client that is ready for this URL and follows redirects, choosing the proxy anew for each."""
    return httpx2.AsyncClient(
        transport=_Routes(httpx2.URL(url), environment),
        follow_redirects=True,
        timeout=httpx2.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
    )


def transport_for(scheme: str, proxy: str, environment: Mapping[str, str]) -> httpx2.AsyncHTTPTransport:
    secure_proxy = proxy.startswith("https:")
    # Plain HTTP needs no authorities: that context trusts nobody.
    needed = scheme == "https" or secure_proxy
    trust = _authorities(environment) if needed else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx2.AsyncHTTPTransport(
            verify=trust,
            limits=httpx2.Limits(max_connections=None),
            proxy=httpx2.Proxy(proxy, ssl_context=trust if secure_proxy else None) if proxy else None,
            socket_options=PROBES,
        )
    except (ValueError, httpx2.InvalidURL):
        raise Problem(
            "The proxy's address is not valid; "
            "write HTTPS_PROXY or ALL_PROXY as an http:// or socks5:// URL.",
            "代理地址无效，请将 HTTPS_PROXY 或 ALL_PROXY 写成 http://host:port 或 socks5://host:port。",
        ) from None  # the cause would quote the proxy's password


def _authorities(environment: Mapping[str, str]) -> ssl.SSLContext:
    """The system's, and beside them those that OpenSSL's variables name."""
    trust = httpx2.create_ssl_context(trust_env=False)
    file, folder = environment.get("SSL_CERT_FILE") or None, environment.get("SSL_CERT_DIR") or None
    if file or folder:
        try:
            trust.load_verify_locations(file, folder)
        except OSError as error:
            raise Problem(
                f"No certificates can be read from {file or folder}; point SSL_CERT_FILE at a PEM file, "
                "or unset it.",
                f"无法从 {file or folder} 读取证书，请将 SSL_CERT_FILE 指向 PEM 文件，或取消该变量。",
            ) from error
    return trust


class _Routes(httpx2.AsyncBaseTransport):
    def __init__(self, first: httpx2.URL, environment: Mapping[str, str]) -> None:
        self._environment = environment
        route = self._route(first)
        self._transports = {route: transport_for(*route, environment)}

    def _route(self, url: httpx2.URL) -> tuple[str, str]:
        return url.scheme, proxy_for(url.host, url.scheme, self._environment)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        route = self._route(request.url)
        if route not in self._transports:
            self._transports.setdefault(
                route, await asyncio.to_thread(transport_for, *route, self._environment)
            )
        return await self._transports[route].handle_async_request(request)

    async def aclose(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()
