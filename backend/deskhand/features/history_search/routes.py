"""Searching over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Query

from deskhand.base.problems import Problem
from deskhand.features.history_search import indexing
from deskhand.features.history_search.finding import Search
from deskhand.protocol.search import QUERY_LENGTH, SearchResults
from deskhand.runtime.caller import Caller

PATIENCE_SECONDS = 0.5
SNIPPET_LENGTH = 160

router = APIRouter(prefix="/search")


@router.get("")
async def search_conversations(
    caller: Caller, query: str, project: str | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> SearchResults:
    """Titles and messages that have all of the words. `limit` counts the messages."""
    if len(query) > QUERY_LENGTH:
        raise Problem(
            f"A search takes at most {QUERY_LENGTH} characters; keep the words that matter.",
            f"搜索内容最多 {QUERY_LENGTH} 个字符，请只保留关键词。",
        )
    current = await indexing.catch_up(caller.account, patience=PATIENCE_SECONDS)
    hits = await Search(caller.account, query, limit, SNIPPET_LENGTH, project).hits()
    return SearchResults(hits=hits, indexing=not current)


@router.delete("/index", status_code=204)
async def forget_search_index(caller: Caller) -> None:
    """The next search makes it again from the conversations."""
    await indexing.forget(caller.account)
