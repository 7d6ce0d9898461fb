"""Backing up all that Deskhand stores, restoring it, and checking it for damage."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs


def _routes() -> "APIRouter":
    from deskhand.features.backups.routes import router

    return router


async def _watch(runs: "Runs") -> None:
    from deskhand.features.backups.watching import watch

    await watch(runs)


def _states(viewer: Viewer) -> AsyncGenerator[Any]:
    from deskhand.features.backups.watching import states

    return states(viewer)


def _check() -> str:
    from deskhand.base.home import Home
    from deskhand.features.backups import checkup, making

    home = Home.locate()
    newest = max((backup.name for backup in making.listed(home) if backup.kind == "backup"), default=None)
    return "; ".join([", ".join(checkup.examine(home)) or "integrity ok", *filter(None, [newest])])


FEATURE = Feature(
    "backups", check=_check, background=_watch, live={"data": _states}, routes=Routes(_routes, "backups")
)
