"""The settings as forms, their export and import, and the status page."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Any

from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.settings.routes import router

    return router


def _edits(viewer: Viewer) -> AsyncGenerator[Any]:
    from deskhand.features.settings.editing import edits

    return edits(viewer)


def _log(viewer: Viewer) -> AsyncGenerator[Any]:
    from deskhand.features.settings.log import live_log

    return live_log(viewer)


FEATURE = Feature(
    "settings",
    routes=Routes(_routes, "log onboarding settings status"),
    live={"settings": _edits, "log": _log},
)
