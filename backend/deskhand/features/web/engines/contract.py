"""What an engine is given, and what it gives."""

import html
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

import httpx2

from deskhand.base.pages.content import Element
from deskhand.base.pages.decoding import decode
from deskhand.base.pages.html import parse
from deskhand.base.problems import Problem
from deskhand.protocol.shape import Words

Period = Literal["day", "week", "month", "year"]
DAYS = {"day": 1, "week": 7, "month": 31, "year": 365}
LINK = re.compile(r"https?://[^\s/<>]+[^\n\r<>]{0,2000}")


@dataclass(frozen=True)
class Query:
    """`setting` is the engine's key or address, if it needs one."""

    text: str
    count: int = 8
    recent: Period | None = None
    setting: str = field(default="", repr=False)


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    snippet: str


@dataclass(frozen=True)
class Engine:
    """`read` gives no hits only when the engine has said that there are none. Otherwise it raises."""

    title: Words
    request: Callable[[Query], httpx2.Request]
    read: Callable[[httpx2.Response], list[Hit]]
    # The variables that may hold its key.
    variables: tuple[str, ...] = ()


class Passing(Problem):
    """A failure that came at once and says nothing of the next search."""


class Limited(Problem):
    def __init__(self) -> None:
        super().__init__("It is limiting requests; try later.", "它正在限制请求，请稍后重试。")


def challenged() -> Problem:
    return Problem(
        "It asked for a CAPTCHA; try later, or add a search key.",
        "它要求人机验证，请稍后重试或添加搜索密钥。",
    )


def unreadable() -> Problem:
    return Problem(
        "Its answer was not a list of results; it may be blocking Deskhand, or have changed.",
        "它返回的不是结果列表，可能屏蔽了 Deskhand，或页面已改版。",
    )


def check_status(response: httpx2.Response) -> None:
    if response.status_code == 429:
        raise Limited
    if (status := response.status_code) != 200:
        raise Problem(f"It answered with HTTP {status}; try later.", f"它返回了 HTTP {status}，请稍后重试。")


def page_of(response: httpx2.Response) -> Element:
    return parse(decode(response.content, response.charset_encoding or "", markup=True) or "")


def text_at(element: Element, path: str) -> str:
    return " ".join(element.xpath(f"string({path})").split())


def unmarked(text: str) -> str:
    return html.unescape(re.sub(r"</?(?:strong|em|b)>", "", text))


def with_class(name: str) -> str:
    return f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"


def usable(hits: Iterable[Hit], *, none: bool = False) -> list[Hit]:
    """`none` if the engine has said that nothing matches."""
    kept: dict[str, Hit] = {}
    for hit in hits:
        if hit.title and LINK.fullmatch(hit.url):
            title, snippet = (" ".join(text.split()) for text in (hit.title, hit.snippet))
            kept.setdefault(hit.url, Hit(title, hit.url.replace(" ", "%20"), snippet))
    if not (kept or none):
        raise unreadable()
    return list(kept.values())
