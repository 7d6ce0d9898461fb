"""What the desktop app needs of its backend: counts, announcements, start at login and the command."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING

from pydantic import JsonValue

from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs

# Electron describes itself in this variable.
VARIABLE = "DESKHAND_APP"


async def _settle_in(runs: "Runs") -> None:
    def settle_in() -> None:
        from deskhand.features.desktop.settling import settle_in

        settle_in()

    if VARIABLE in os.environ:
        await asyncio.to_thread(settle_in)


async def _view(viewer: Viewer) -> AsyncGenerator[JsonValue]:
    from deskhand.features.desktop.activity import follow

    async with aclosing(follow(viewer.runs, viewer.account)) as changes:
        async for activity in changes:
            yield activity.model_dump()


def _check() -> str:
    from deskhand.features.desktop.settling import describe

    return describe()


def _routes() -> "APIRouter":
    from deskhand.features.desktop.routes import router

    return router


FEATURE = Feature(
    "desktop",
    background=_settle_in,
    live={"activity": _view},
    check=_check,
    routes=Routes(_routes, "desktop"),
)
