"""Full-text search over all conversations."""

import asyncio
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs

GATHER_SECONDS = 3
REST_SECONDS = 0.03


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.history_search.tool import SearchHistory

    return (SearchHistory,)


async def _keep_up(runs: "Runs") -> None:
    """Sleeps until a conversation changes its status."""
    account = runs.installation.account()
    with runs.bus.changes(account.id) as changes:
        while True:
            await asyncio.sleep(GATHER_SECONDS)
            from deskhand.features.history_search.indexing import catch_up

            while not changes.empty():
                changes.get_nowait()
            await catch_up(account, rest=REST_SECONDS)
            await changes.get()


def _purge(connection: Connection, conversation: str, numbers: Collection[int] | None) -> None:
    from deskhand.features.history_search.indexing import purge

    purge(connection, conversation, numbers)


def _routes() -> "APIRouter":
    from deskhand.features.history_search.routes import router

    return router


FEATURE = Feature(
    "history_search",
    Toolset(_tools, index="search past conversations"),
    background=_keep_up,
    purge=_purge,
    routes=Routes(_routes, "search"),
)
