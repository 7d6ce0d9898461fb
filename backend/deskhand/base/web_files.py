"""Asking a site for a file or for what it knows of one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx2

from deskhand.base.http import client_for
from deskhand.base.problems import Problem

CONNECT_SECONDS = 10
SILENCE_SECONDS = 30
REDIRECTS = 10


class Unreachable(Problem):
    """Another source may do."""

    def __init__(self, host: str, cause: str) -> None:
        self.where = f"{host} ({cause})"
        super().__init__(
            f"Cannot download from {self.where}; try again, set a mirror, or use a local file.",
            f"无法从 {self.where} 下载，请重试、设置镜像，或改用本地文件。",
        )


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def site(mirror: str | None, setting: str, usual: str) -> str:
    """The mirror's address if there is one. A refusal does not quote it, since it may hold a password."""
    address = (mirror or "").strip().rstrip("/") or usual
    try:
        parts = urlsplit(address)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not address.isprintable() or set(address) & set(" @?#"):
        raise Problem(
            f"The mirror in {setting} is not a plain web address; write it like {usual}.",
            f"{setting} 中的镜像不是有效的网址，请写成 {usual} 的形式。",
        )
    return address


@asynccontextmanager
async def ask(
    method: str,
    url: str,
    environment: Mapping[str, str],
    headers: Mapping[str, str] | None = None,
    enough: Callable[[httpx2.Response], bool] | None = None,
) -> AsyncIterator[httpx2.Response]:
    """Follows redirects until a response is `enough`, but never from HTTPS to HTTP."""
    timeout = httpx2.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS)
    sent = {"Accept-Encoding": "identity", **(headers or {})}
    host = host_of(url)
    try:
        async with await asyncio.to_thread(client_for, url, environment) as client:
            client.timeout, client.follow_redirects = timeout, False
            for _ in range(REDIRECTS):
                host = host_of(url)
                async with client.stream(method, url, headers=sent) as response:
                    if response.next_request is None or (enough and enough(response)):
                        yield response
                        return
                if response.next_request.url.scheme not in ("https", response.url.scheme):
                    raise Unreachable(host, "insecure redirect")
                url = str(response.next_request.url)
    except (httpx2.RequestError, httpx2.InvalidURL) as error:
        raise Unreachable(host, _cause(error)) from error
    raise Unreachable(host, "too many redirects")


def _cause(error: Exception) -> str:
    if "certificate" in str(error).lower():
        return "certificate not trusted"
    if isinstance(error, httpx2.ProxyError):
        return "refused by the proxy"
    return "timed out" if isinstance(error, httpx2.TimeoutException) else "no connection"
