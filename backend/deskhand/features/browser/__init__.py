"""The browser."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import TYPE_CHECKING

from pydantic import JsonValue

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.browser.handover import BrowserHandOver
    from deskhand.features.browser.tools import acting, files, filling, reading

    # A search for "browser" alone gives the first five.
    return (
        *(reading.BrowserOpen, acting.BrowserClick, filling.BrowserFill, reading.BrowserRead),
        *(files.BrowserScreenshot, acting.BrowserPress, reading.BrowserMove, reading.BrowserTabs),
        *(acting.BrowserScript, acting.BrowserDialog, files.BrowserUpload, files.BrowserDownload),
        BrowserHandOver,
    )


def _check() -> str:
    from deskhand.features.browser.engine import driver_version

    _live()
    return driver_version()


def _live() -> Callable[[Viewer], AsyncGenerator[JsonValue]]:
    from deskhand.features.browser.live import show

    return show


async def _view(viewer: Viewer) -> AsyncGenerator[JsonValue]:
    show = await asyncio.to_thread(_live)
    async with contextlib.aclosing(show(viewer)) as outputs:
        async for output in outputs:
            yield output


def _routes() -> "APIRouter":
    from deskhand.features.browser.routes import router

    return router


FEATURE = Feature(
    "browser",
    Toolset(_tools, index="browser: use websites"),
    check=_check,
    live={"browser": _view},
    routes=Routes(_routes, "browser"),
)
