"""Searching the web, and reading its pages."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.web.fetch_tool import WebFetch
    from deskhand.features.web.search_tools import ArxivSearch, TrendingRepos, WebSearch

    return WebSearch, WebFetch, ArxivSearch, TrendingRepos


def _check() -> str:
    from deskhand.features.web.checking import check

    return check()


def _routes() -> "APIRouter":
    from deskhand.features.web.routes import router

    return router


FEATURE = Feature(
    "web",
    Toolset(_tools, index="web_search(query), web_fetch(url), arXiv, trending"),
    check=_check,
    routes=Routes(_routes, "web"),
)
