"""GitHub's REST API: paths, redirects, throttling and pages. The token goes to its own origin alone."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx2

from deskhand import __version__
from deskhand.agent.offers import Scope
from deskhand.base.problems import Problem
from deskhand.features.github.refusals import refusal, throttled, wait_asked
from deskhand.features.github.site import Site, Token
from deskhand.features.github.wire import Wires, decoded, exchange

Json = dict[str, Any]
HEADERS = {"User-Agent": f"Deskhand/{__version__}", "X-GitHub-Api-Version": "2022-11-28"}
JSON, RAW, EXCERPTS = (f"application/vnd.github{kind}+json" for kind in ("", ".raw", ".text-match"))
LONGEST_WAIT = 60
MOST_WAITS = 2
MOST_REDIRECTS = 5
MOST_PAGES = 20
PAGE = 100
LONGEST_URL = 8000


def route(*parts: str | int) -> str:
    """Each part stays one segment, whatever it holds."""
    for part in parts:
        if part in ("", ".", ".."):
            raise Problem(
                f"{part!r} cannot be part of a name or path on GitHub; write it out in full.",
                f"GitHub 的名称或路径中不能有 {part!r}，请写出完整的名称。",
            )
    return "".join(f"/{quote(str(part), safe='')}" for part in parts)


@dataclass(frozen=True)
class Listing:
    items: list[Json]
    more: bool
    total: int | None = None


@dataclass(frozen=True)
class Api:
    """Throttling is waited out only if there is an `on_wait` to tell of it."""

    site: Site
    token: Token | None
    client: httpx2.AsyncClient
    on_wait: Callable[[float], None] | None = None

    @classmethod
    async def open(cls, scope: Scope, on_wait: Callable[[float], None] | None = None) -> "Api":
        site = Site.of(scope.account)
        token = await Token.find(site, scope.account, scope.environment)
        return cls(site, token, await scope.services.get(Wires).client(site.api, scope), on_wait)

    def _url(self, path: str, query: Json) -> httpx2.URL:
        given = httpx2.QueryParams({name: value for name, value in query.items() if value not in (None, "")})
        if len(url := f"{self.site.api}{path}?{given}".removesuffix("?")) > LONGEST_URL:
            raise Problem("That is too long for GitHub; shorten it.", "内容对 GitHub 来说太长，请缩短。")
        return httpx2.URL(url)

    def _is_own(self, url: httpx2.URL) -> bool:
        own = httpx2.URL(self.site.api)
        return (url.scheme, url.netloc, url.userinfo) == (own.scheme, own.netloc, b"")

    async def _ask(
        self, method: str, url: httpx2.URL, body: object = None, *, accept: str = JSON, tail: bool = False
    ) -> httpx2.Response:
        """Repeats only what GitHub has said that it throttled, and so did not carry out."""
        token, waits = self.token if self._is_own(url) else None, 0
        headers = HEADERS | {"Accept": accept} | ({"Authorization": f"Bearer {token.value}"} if token else {})
        while True:
            response = await exchange(self.client, method, url, headers, body, tail=tail)
            if (wait := wait_asked(response)) is None:
                break
            if not self.on_wait or wait > LONGEST_WAIT or waits == MOST_WAITS:
                raise throttled(wait, self.token)
            waits += 1
            self.on_wait(wait)
            await asyncio.sleep(wait)
        if response.is_error:
            raise refusal(response, self.token)
        return response

    async def _read(self, url: httpx2.URL, *, accept: str = JSON, log: bool = False) -> httpx2.Response:
        """Only logs are kept on another host."""
        for _ in range(MOST_REDIRECTS):
            response = await self._ask("GET", url, accept=accept, tail=log)
            if response.is_success:
                return response
            scheme, url = url.scheme, url.join(response.headers.get("location", ""))
            if not (self._is_own(url) or (log and url.scheme in ("https", scheme))):
                break
        raise Problem(
            f"GitHub redirected to {url.host}, which was not followed; check its address in the settings.",
            f"GitHub 重定向到了 {url.host}，未予跟随，请检查设置中的地址。",
        )

    async def get(self, path: str, **query: object) -> Any:
        return decoded(await self._read(self._url(path, query)))

    async def raw(self, path: str, **query: object) -> bytes:
        return (await self._read(self._url(path, query), accept=RAW)).content

    async def log(self, path: str) -> bytes:
        return (await self._read(self._url(path, {}), log=True)).content

    async def pages(
        self,
        path: str,
        limit: int,
        skip: int = 0,
        /,
        *,
        under: str | None = None,
        keep: Callable[[Json], bool] | None = None,
        excerpts: bool = False,
        **query: object,
    ) -> Listing:
        """`under` is the key of the list, where a page is an object."""
        wanted, total = skip + limit, None
        items: list[Json] = []
        url: httpx2.URL | None = self._url(path, query | {"per_page": PAGE if keep else min(PAGE, wanted)})
        for _ in range(MOST_PAGES):
            if url is None or len(items) >= wanted or not self._is_own(url):
                break
            response = await self._read(url, accept=EXCERPTS if excerpts else JSON)
            page: Any = decoded(response) or {}
            if under:
                total, page = page.get("total_count"), page.get(under) or []
            items += filter(keep, page)
            following = response.links.get("next")
            url = response.url.join(following["url"]) if following else None
        return Listing(items[skip:wanted], url is not None or len(items) > wanted, total)

    async def send(self, method: str, path: str, body: Json | None = None) -> Any:
        given = body and {name: value for name, value in body.items() if value not in (None, [])}
        response = await self._ask(method, self._url(path, {}), given)
        if not response.is_success:
            raise Problem(
                "Nothing was sent, since it has moved; read it to learn its new name, and use that.",
                "目标已迁移，未发送任何内容。请先读取它以获知新名称，再使用新名称。",
            )
        return decoded(response)
