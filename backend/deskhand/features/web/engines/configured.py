"""Engines that the user sets up, which answer in JSON."""

from typing import Any

import httpx2

from deskhand.base.problems import Problem
from deskhand.features.web.engines.contract import Engine, Hit, Passing, Query, check_status, unmarked, usable
from deskhand.features.web.wire import HEADERS
from deskhand.protocol.shape import Words

JSON = HEADERS | {"Accept": "application/json"}


def _answer(response: httpx2.Response) -> Any:
    status = response.status_code
    if status in (401, 403) or (status == 422 and "SUBSCRIPTION_TOKEN_INVALID" in response.text):
        raise Passing(
            "It does not accept the key; enter a new one in Settings, under Web.",
            "它不接受该密钥，请在“设置”的“网络”中输入新密钥。",
        )
    if status in (402, 432, 433):
        raise Problem(
            "It refuses this key's plan; see whether its credits are used up.",
            "它拒绝了此密钥的套餐，请查看额度是否已用完。",
        )
    check_status(response)
    return response.json()


def _hits(results: list[dict[str, Any]], snippet: str) -> list[Hit]:
    hits = (
        Hit(unmarked(item.get("title") or ""), item.get("url") or "", unmarked(item.get(snippet) or ""))
        for item in results
    )
    return usable(hits, none=results == [])


def _ask_tavily(query: Query) -> httpx2.Request:
    body = {"query": query.text, "max_results": query.count}
    body |= {"time_range": query.recent} if query.recent else {}
    headers = JSON | {"Authorization": f"Bearer {query.setting}"}
    return httpx2.Request("POST", "https://api.tavily.com/search", json=body, headers=headers)


def _read_tavily(response: httpx2.Response) -> list[Hit]:
    return _hits(_answer(response)["results"], "content")


def _ask_brave(query: Query) -> httpx2.Request:
    parameters = {"q": query.text, "count": str(query.count)}
    parameters |= {"freshness": f"p{query.recent[0]}"} if query.recent else {}
    url, headers = "https://api.search.brave.com/res/v1/web/search", {"X-Subscription-Token": query.setting}
    return httpx2.Request("GET", url, params=parameters, headers=JSON | headers)


def _read_brave(response: httpx2.Response) -> list[Hit]:
    answer = _answer(response)
    is_empty = answer["type"] == "search" and not answer.get("web")
    return [] if is_empty else _hits(answer["web"]["results"], "description")


def _ask_searxng(query: Query) -> httpx2.Request:
    parameters = {"q": query.text, "format": "json"} | ({"time_range": query.recent} if query.recent else {})
    return httpx2.Request("GET", f"{query.setting}/search", params=parameters, headers=HEADERS)


def _read_searxng(response: httpx2.Response) -> list[Hit]:
    if response.status_code == 403:
        raise Passing(
            "It does not give JSON; add json to search.formats in its settings.yml.",
            "它不提供 JSON，请在其 settings.yml 的 search.formats 中加入 json。",
        )
    check_status(response)
    answer = response.json()
    if not answer["results"] and answer.get("unresponsive_engines"):
        raise Passing(
            "The engines behind it did not answer; see its statistics page.",
            "它所用的引擎没有响应，请查看其统计页面。",
        )
    return _hits(answer["results"], "content")


TAVILY = Engine(Words(en="Tavily", zh="Tavily"), _ask_tavily, _read_tavily, ("TAVILY_API_KEY",))
BRAVE = Engine(
    Words(en="Brave", zh="Brave"), _ask_brave, _read_brave, ("BRAVE_API_KEY", "BRAVE_SEARCH_API_KEY")
)
SEARXNG = Engine(Words(en="SearXNG", zh="SearXNG"), _ask_searxng, _read_searxng)
