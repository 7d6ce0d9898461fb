"""Plugins: confined pages, and Python parts that the user trusts."""

import asyncio
from collections.abc import AsyncGenerator, Collection, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from deskhand.agent.offers import Offer, Scope
from deskhand.agent.toolbox import Toolset
from deskhand.protocol.plugins import PluginCard
from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter

RECORDS = "plugins.json"


async def _extensions(scope: Scope) -> Sequence[Feature]:
    if not (scope.account.folder / RECORDS).exists():
        return ()
    from deskhand.features.plugins.hosting import Host

    return await scope.services.get(Host).features(scope.account)


async def _offers(scope: Scope, name: str | None) -> Sequence[Offer]:
    toolsets = [feature.toolset for feature in await _extensions(scope) if feature.toolset]
    return [offer for toolset in toolsets if toolset.offers for offer in await toolset.offers(scope, name)]


def _purge(connection: Connection, conversation: str, numbers: Collection[int] | None) -> None:
    from deskhand.features.plugins.storage import purge

    if numbers is None:
        purge(connection, conversation)


async def _view(viewer: Viewer) -> AsyncGenerator[Any]:
    def load() -> AsyncGenerator[Any]:
        from deskhand.features.plugins.view import show

        return show(viewer)

    async with aclosing(await asyncio.to_thread(load)) as view:
        async for news in view:
            yield news


def _routes() -> "APIRouter":
    from deskhand.features.plugins.routes import router

    return router


def _check() -> str:
    from deskhand.features.plugins.check import check

    return check()


FEATURE = Feature(
    "plugins",
    Toolset(offers=_offers),
    events=(PluginCard,),
    check=_check,
    purge=_purge,
    live={"plugin": _view},
    routes=Routes(_routes, "plugins"),
    extensions=_extensions,
)
