"""From an address to its text: by a plain request, and in the browser if that gives only a shell."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import httpx2

from deskhand.agent.tool import ToolContext, ToolError
from deskhand.base.pages.document import Document, Unreadable
from deskhand.base.problems import Problem
from deskhand.features.web.paging import Fetched, split
from deskhand.features.web.quoting import as_data
from deskhand.features.web.readers import Readers
from deskhand.features.web.wire import HEADERS, client
from deskhand.guard.egress.client import Refused, locate
from deskhand.guard.reach import Destination, Gate

SECONDS = 45
MOST_BYTES = 30_000_000
REFRESHES_AT_MOST = 3
QUOTED_CHARACTERS = 500
TITLE_CHARACTERS = 200
ADVICE = {
    **dict.fromkeys((401, 403), "It may need a sign-in, or turn away programs; the browser may get further."),
    **dict.fromkeys((404, 410), "Search for the page rather than guessing its address."),
    407: "The user's proxy wants a password.",
    429: "It is limiting requests; use another source, or try later.",
}


def _renderer() -> Callable[..., Awaitable[Any]]:
    from deskhand.features.browser.service import render

    return render


def _request(url: httpx2.URL) -> httpx2.Request:
    if url.userinfo:
        raise ToolError("An address with a name or password in it is not fetched; sign in with the browser.")
    return httpx2.Request("GET", url, headers=HEADERS)


class Fetch:
    def __init__(self, context: ToolContext, address: str, *, known: bool, whole: bool) -> None:
        self._context = context
        self._url, self._first = locate(address)
        # What follows the # in the address of a single-page app, which only a browser can act on.
        self._route = "".join(address.partition("#")[1:])
        self._known = known
        self._whole = whole
        self._readers = context.services.get(Readers)

    def _gate(self, wanted: Destination) -> Gate:
        """An open redirect can take what the model wrote to anyone, so its end is no better known."""
        is_same_site = wanted.host.removeprefix("www.") == self._first.host.removeprefix("www.")
        return self._context.visiting(self._known or is_same_site)

    async def text(self, *, render: bool) -> Fetched:
        self._readers.warm()
        try:
            document = await (self._rendered() if render else self._downloaded())
        except Refused as refusal:
            where = "a private address" if refusal.destination.private else "a host"
            name = refusal.destination.name
            raise ToolError(f"Refused: it leads to {name}, {where} that is not allowed.") from None
        except Unreadable as error:
            raise ToolError(str(error)) from None
        if document.needs_scripts and not render:
            document = await self._filled(document)
        title = document.title[:TITLE_CHARACTERS]
        return Fetched(f"{self._url}{self._route}", title, split(document.text), document.remarks)

    async def _downloaded(self) -> Document:
        sender, url = client(self._context.scope, self._gate, SECONDS, MOST_BYTES), self._url
        for _ in range(1 + REFRESHES_AT_MOST):
            response = await sender.send(_request(url))
            self._url = response.url
            if not response.is_success:
                raise ToolError(await self._failure(response))
            document = await self._read(response)
            if not document.refresh.startswith(("http://", "https://")):
                break
            if (url := locate(document.refresh)[0]) == self._url:
                break
        return document

    async def _read(self, response: httpx2.Response) -> Document:
        content_type = response.headers.get("content-type", "")
        return await self._readers.read(response.content, content_type, str(response.url), whole=self._whole)

    async def _failure(self, response: httpx2.Response) -> str:
        try:
            said = (await self._read(response)).text[:QUOTED_CHARACTERS].strip()
        except Unreadable:
            said = ""
        status = response.status_code
        line = f"{response.url.host} answered with HTTP {status}. {ADVICE.get(status, '')}".strip()
        return f"{line}\n{as_data(said)}" if said else line

    async def _rendered(self) -> Document:
        render = await asyncio.to_thread(_renderer)
        page = await render(self._context, f"{self._url}{self._route}", known=self._known)
        self._url = locate(page.url)[0]
        data = page.html.encode(errors="replace")
        document = await self._readers.read(data, "text/html; charset=utf-8", page.url, whole=self._whole)
        document.remarks.append("Read in the browser, after its scripts had run.")
        return document

    async def _filled(self, shell: Document) -> Document:
        try:
            return await self._rendered()
        except (Problem, ToolError, Unreadable) as error:
            shell.remarks.append(f"The page seems to need scripts, and the browser could not help: {error}")
            return shell
