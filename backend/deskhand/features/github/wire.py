"""Connections to GitHub, kept open between calls, and one exchange over them."""

import asyncio
from collections.abc import Mapping
from typing import Any

import httpx2

from deskhand.agent.offers import Scope
from deskhand.base.http import client_for
from deskhand.base.problems import Problem
from deskhand.features.github.refusals import Uncertain

LARGEST = 20 * 2**20
NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.PoolTimeout)


class Wires:
    def __init__(self) -> None:
        self._clients: dict[object, httpx2.AsyncClient] = {}
        self._making = asyncio.Lock()

    async def client(self, url: str, scope: Scope) -> httpx2.AsyncClient:
        network = {
            name: value
            for name, value in scope.environment.items()
            if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_")
        }
        key = scope.account.id, url, frozenset(network.items())
        async with self._making:
            if key not in self._clients:
                self._clients[key] = await asyncio.to_thread(client_for, url, network)
        return self._clients[key]

    async def stop(self, conversation: str) -> None: ...

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()


async def exchange(
    client: httpx2.AsyncClient,
    method: str,
    url: httpx2.URL,
    headers: Mapping[str, str],
    body: object = None,
    *,
    tail: bool = False,
) -> httpx2.Response:
    """Follows no redirect. An answer that is too large is refused, or with `tail` loses its beginning."""
    data = bytearray()
    try:
        async with client.stream(method, url, headers=headers, json=body, follow_redirects=False) as response:
            async for chunk in response.aiter_bytes():
                data += chunk
                if len(data) > LARGEST and not tail:
                    raise Uncertain(
                        f"GitHub's answer is over {LARGEST >> 20} MB; ask for less, or clone the repository.",
                        f"GitHub 的响应超过 {LARGEST >> 20} MB，请缩小范围，或克隆该仓库。",
                    )
                del data[:-LARGEST]
    except NEVER_LEFT as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise Problem(
                f"The certificate of {url.host} is not trusted; point SSL_CERT_FILE at its authority's.",
                f"{url.host} 的证书不受信任，请将 SSL_CERT_FILE 指向其颁发机构的证书。",
            ) from None
        raise Problem(
            f"{url.host} cannot be reached; check the network, your proxy and GitHub's address.",
            f"无法连接 {url.host}，请检查网络、代理和 GitHub 地址。",
        ) from None
    except httpx2.HTTPError:
        raise Uncertain(
            f"The connection to {url.host} broke before it had answered; check the network.",
            f"{url.host} 尚未响应连接就已中断，请检查网络。",
        ) from None
    kept = [(name, value) for name, value in response.headers.raw if name.lower() != b"content-encoding"]
    return httpx2.Response(response.status_code, headers=kept, content=bytes(data), request=response.request)


def decoded(response: httpx2.Response) -> Any:
    try:
        return response.json() if response.content else None
    except ValueError:
        raise Uncertain(
            f"{response.url.host} does not answer as GitHub does; check its address, and your proxy.",
            f"{response.url.host} 的响应不像来自 GitHub，请检查地址和代理。",
        ) from None
