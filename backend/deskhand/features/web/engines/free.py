"""Engines that need no key, read from the pages that they give to browsers."""

import base64
import json
import re
import time
from urllib.parse import parse_qs, unquote, urlsplit

import httpx2

from deskhand.features.web.engines.contract import (
    DAYS,
    Engine,
    Hit,
    Passing,
    Query,
    challenged,
    check_status,
    page_of,
    text_at,
    unmarked,
    usable,
    with_class,
)
from deskhand.features.web.wire import HEADERS
from deskhand.protocol.shape import Words

ADVERTISEMENT = re.compile(r"(https?:)?//(duckduckgo\.com/y\.js|(www|cn)\.bing\.com/aclick)")


def _get(url: str, **parameters: str | None) -> httpx2.Request:
    given = {name: value for name, value in parameters.items() if value}
    return httpx2.Request("GET", url, params=given, headers=HEADERS)


def _parameter(link: str, name: str) -> str:
    return parse_qs(urlsplit(link).query).get(name, [""])[0]


def unwrapped(link: str) -> str:
    """Where an engine's counting link leads. Empty for an advertisement."""
    if re.match(r"(https?:)?//duckduckgo\.com/l/", link):
        link = _parameter(link, "uddg")
    elif (
        re.match(r"https://(www|cn)\.bing\.com/ck/a", link) and (packed := _parameter(link, "u"))[:2] == "a1"
    ):
        link = base64.urlsafe_b64decode(packed[2:] + "==").decode(errors="replace")
    elif found := re.match(r"https?://r\.search\.yahoo\.com/.*?/RU=([^/]+)", link):
        link = unquote(found[1])
    return "" if ADVERTISEMENT.match(link) else link


def _ask_duckduckgo(query: Query) -> httpx2.Request:
    return _get("https://html.duckduckgo.com/html/", q=query.text, df=query.recent and query.recent[0])


def _read_duckduckgo(response: httpx2.Response) -> list[Hit]:
    page = page_of(response)
    if response.status_code == 202 or page.xpath("//form[@id='challenge-form']"):
        raise challenged()
    check_status(response)
    snippet = f".//*[{with_class('result__snippet')}]"
    hits = (
        Hit(text_at(item, ".//h2/a"), unwrapped(text_at(item, ".//h2/a/@href")), text_at(item, snippet))
        for item in page.xpath(f"//div[{with_class('web-result')}]")
    )
    return usable(hits, none=bool(page.xpath(f"//*[{with_class('no-results')}]")))


def _ask_bing(query: Query) -> httpx2.Request:
    today = int(time.time() // 86_400)
    days = query.recent and f'ex1:"ez5_{today - DAYS[query.recent]}_{today}"'
    return _get("https://www.bing.com/search", q=query.text, filters=days)


def _read_bing(response: httpx2.Response) -> list[Hit]:
    page = page_of(response)
    if page.xpath("//*[@id='b_captcha' or @id='turnstile-widget']"):
        raise challenged()
    check_status(response)
    items = page.xpath(f"//li[{with_class('b_algo')}]")
    if not items and page.xpath(f"//li[{with_class('b_no')}]"):
        raise Passing(
            "It showed no results, as it also does to programs that it blocks.",
            "它没有显示结果，但屏蔽程序访问时也会如此。",
        )
    for label in page.xpath(f"//span[{with_class('algoSlug_icon')}]"):
        label.clear(keep_tail=True)
    return usable(
        Hit(text_at(item, ".//h2/a"), unwrapped(text_at(item, ".//h2/a/@href")), text_at(item, ".//p"))
        for item in items
    )


def _ask_yahoo(query: Query) -> httpx2.Request:
    return _get("https://search.yahoo.com/search", p=query.text, btf=query.recent and query.recent[0])


def _read_yahoo(response: httpx2.Response) -> list[Hit]:
    check_status(response)
    return usable(
        Hit(
            text_at(item, ".//h3/a/@aria-label") or text_at(item, ".//h3"),
            unwrapped(text_at(item, f".//div[{with_class('compTitle')}]//a/@href")),
            text_at(item, f".//div[{with_class('compText')}]"),
        )
        for item in page_of(response).xpath(f"//div[{with_class('algo-sr')}]")
    )


def _ask_baidu(query: Query) -> httpx2.Request:
    now = int(time.time())
    since = query.recent and f"stf={now - 86_400 * DAYS[query.recent]},{now}|stftype=1"
    return _get("https://www.baidu.com/s", wd=query.text, rn=str(query.count), tn="json", gpc=since)


def _read_baidu(response: httpx2.Response) -> list[Hit]:
    if response.url.host == "wappass.baidu.com":
        raise challenged()
    check_status(response)
    # Its strings hold raw line ends.
    answer = json.loads(response.text, strict=False)
    if answer.get("antiFlag"):
        raise challenged()
    return usable(
        Hit(unmarked(entry.get("title", "")), entry.get("url", ""), unmarked(entry.get("abs", "")))
        for entry in answer["feed"]["entry"]
    )


def _ask_360(query: Query) -> httpx2.Request:
    return _get("https://www.so.com/s", q=query.text, adv_t=query.recent and query.recent[0])


def _read_360(response: httpx2.Response) -> list[Hit]:
    if "captcha" in response.url.host:
        raise challenged()
    check_status(response)
    return usable(
        Hit(
            text_at(item, ".//h3/a"),
            text_at(item, ".//h3/a/@data-mdurl") or text_at(item, ".//h3/a/@href"),
            text_at(item, f".//*[{with_class('res-desc')} or {with_class('res-list-summary')}]"),
        )
        for item in page_of(response).xpath(f"//li[{with_class('res-list')}]")
    )


DUCKDUCKGO = Engine(Words(en="DuckDuckGo", zh="DuckDuckGo"), _ask_duckduckgo, _read_duckduckgo)
BING = Engine(Words(en="Bing", zh="必应"), _ask_bing, _read_bing)
YAHOO = Engine(Words(en="Yahoo", zh="雅虎"), _ask_yahoo, _read_yahoo)
BAIDU = Engine(Words(en="Baidu", zh="百度"), _ask_baidu, _read_baidu)
SO = Engine(Words(en="360 Search", zh="360 搜索"), _ask_360, _read_360)
