"""arXiv's papers, and GitHub's trending repositories."""

import re
from urllib.parse import quote

import httpx2
from lxml import etree

from deskhand.features.web.engines.contract import (
    Engine,
    Hit,
    Passing,
    Query,
    check_status,
    page_of,
    text_at,
    unreadable,
    usable,
    with_class,
)
from deskhand.features.web.wire import HEADERS
from deskhand.protocol.shape import Words

ATOM = "{http://www.w3.org/2005/Atom}"
TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
PAPER = re.compile(r"(?:arxiv:)?(\d{4}\.\d{4,5}(?:v\d+)?)", re.I)
SYNTAX = re.compile(r"\b(ti|au|abs|co|jr|cat|rn|all|submittedDate):|\b(AND|OR|ANDNOT)\b")
# arXiv does not index these, so demanding one of them would match nothing.
UNINDEXED = {
    "a",
    "an",
    "and",
    "are",
    "as",
    "at",
    "by",
    "for",
    "in",
    "is",
    "of",
    "on",
    "or",
    "the",
    "to",
    "with",
}
AUTHORS = 4
SINCE = {"day": "daily", "week": "weekly", "month": "monthly"}


def _ask_arxiv(query: Query) -> httpx2.Request:
    """`setting` is the order."""
    parameters = {"max_results": str(query.count)}
    if paper := PAPER.fullmatch(query.text):
        parameters["id_list"] = paper[1]
    else:
        words = re.findall(r'"[^"]+"|[\w.-]+', query.text)
        terms = " AND ".join(f"all:{word}" for word in words if word.lower() not in UNINDEXED)
        wanted = query.text if SYNTAX.search(query.text) or not terms else terms
        parameters |= {"search_query": wanted, "sortBy": query.setting}
    return httpx2.Request("GET", "https://export.arxiv.org/api/query", params=parameters, headers=HEADERS)


def _paper(entry: etree._Element) -> Hit:
    url = entry.findtext(f"{ATOM}id", "").strip().replace("http://", "https://")
    summary = entry.findtext(f"{ATOM}summary", "")
    if "/api/errors" in url:
        said = " ".join(summary.split())[:200]
        raise Passing(f"It refused the query ({said}); correct it.", f"它拒绝了该查询（{said}），请更正。")
    names = [name.text or "" for name in entry.iterfind(f"{ATOM}author/{ATOM}name")]
    authors = ", ".join(names[:AUTHORS]) + " et al" * (len(names) > AUTHORS)
    day = entry.findtext(f"{ATOM}published", "")[:10]
    return Hit(entry.findtext(f"{ATOM}title", ""), url, f"{authors}, {day}. {summary}")


def _read_arxiv(response: httpx2.Response) -> list[Hit]:
    if response.status_code != 400:  # which comes with an entry that says why
        check_status(response)
    try:
        feed = etree.fromstring(response.content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        raise unreadable() from None
    return usable(map(_paper, feed.iterfind(f"{ATOM}entry")), none=feed.findtext(TOTAL) == "0")


def _ask_trending(query: Query) -> httpx2.Request:
    language = quote("-".join(query.text.lower().split()), safe="+")
    url = f"https://github.com/trending/{language}".removesuffix("/")
    return httpx2.Request("GET", url, params={"since": SINCE[query.recent or "day"]}, headers=HEADERS)


def _repository(row: etree._Element) -> Hit:
    name = text_at(row, ".//h2/a/@href").strip("/")
    stars = text_at(row, ".//a[contains(@href, '/stargazers')]")
    facts = (
        text_at(row, ".//*[@itemprop='programmingLanguage']"),
        stars and f"{stars} stars",
        text_at(row, f".//span[{with_class('float-sm-right')}]"),
        text_at(row, "./p"),
    )
    return Hit(name, f"https://github.com/{name}", " · ".join(filter(None, facts)))


def _read_trending(response: httpx2.Response) -> list[Hit]:
    check_status(response)
    rows = page_of(response).xpath(f"//article[{with_class('Box-row')}]")
    return usable(map(_repository, rows), none="have any trending repositories" in response.text)


ARXIV = Engine(Words(en="arXiv", zh="arXiv"), _ask_arxiv, _read_arxiv)
TRENDING = Engine(Words(en="GitHub Trending", zh="GitHub 趋势榜"), _ask_trending, _read_trending)
