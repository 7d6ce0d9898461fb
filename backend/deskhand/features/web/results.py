"""What the model is told of a search."""

from collections.abc import Awaitable, Sequence

from deskhand.agent.tool import Result, ToolContext, ToolError
from deskhand.base.problems import Problem
from deskhand.features.web.arxiv import Arxiv
from deskhand.features.web.engines.catalog import ENGINES
from deskhand.features.web.engines.contract import Engine, Hit, Period, Query
from deskhand.features.web.engines.special import ARXIV, TRENDING
from deskhand.features.web.quoting import as_data
from deskhand.features.web.searching import ask, search

OUTAGE = "This is an outage, not a lack of results."
SNIPPET_CHARACTERS = 400
ABSTRACT_CHARACTERS = 900
TITLE_CHARACTERS = 200
TRENDING_COUNT = 25


def _listed(context: ToolContext, engine: Engine, hits: Sequence[Hit], after: str = "") -> Result:
    """Only the results' own addresses become known: a title or a snippet may repeat the query."""
    if not hits:
        return Result(f"{engine.title.en} found no results; try other words.{after}")
    length, entries, links = ABSTRACT_CHARACTERS if engine is ARXIV else SNIPPET_CHARACTERS, [], []
    for number, hit in enumerate(hits, 1):
        urls = [hit.url, *[hit.url.replace("/abs/", "/pdf/")] * (engine is ARXIV)]
        snippet = hit.snippet[:length] + "…" * (len(hit.snippet) > length)
        entries.append("\n".join([f"{number}. {hit.title[:TITLE_CHARACTERS]}", *urls, snippet]).strip())
        links += urls
    text = as_data("\n\n".join(entries)) + f"\nFrom {engine.title.en}. Read one with web_fetch.{after}"
    return Result(text, facts=context.addresses.found(links))


async def _alone(context: ToolContext, engine: Engine, asking: Awaitable[list[Hit]]) -> Result:
    try:
        return _listed(context, engine, await asking)
    except Problem as problem:
        raise ToolError(
            f"{engine.title.en} failed, which says nothing of what it has. {problem.en}"
        ) from None


async def web(context: ToolContext, text: str, count: int, recent: Period | None) -> Result:
    outcome = await search(context, Query(text, count, recent))
    failures = "".join(f"\n{ENGINES[name].title.en}: {p.en}" for name, p in outcome.failures.items())
    if outcome.engine:
        return _listed(context, ENGINES[outcome.engine], outcome.hits, failures and f"\nFailed:{failures}")
    if failures:
        raise ToolError(f"Search is unavailable. {OUTAGE}{failures}")
    raise ToolError("No search engine is switched on; the user can choose one in Settings, under Web.")


async def papers(context: ToolContext, text: str, count: int, newest: bool) -> Result:
    query = Query(text, count, setting="submittedDate" if newest else "relevance")
    return await _alone(context, ARXIV, context.services.get(Arxiv).search(context, query))


async def trending(context: ToolContext, language: str, period: Period) -> Result:
    query = Query(language, TRENDING_COUNT, period)
    return await _alone(context, TRENDING, ask(context.scope, context, TRENDING, query))
