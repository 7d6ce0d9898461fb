"""The user's own terminal in a workspace. It has no tool, so the model cannot reach it."""

from collections.abc import AsyncGenerator, Collection
from typing import TYPE_CHECKING

from pydantic import JsonValue
from sqlalchemy import Connection

from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter


def _view(viewer: Viewer) -> AsyncGenerator[JsonValue]:
    from deskhand.features.terminal.view import show

    return show(viewer)


def _purge(connection: Connection, conversation: str, numbers: Collection[int] | None) -> None:
    if numbers is None:
        from deskhand.features.terminal.terminals import Terminals

        Terminals.forget_everywhere(conversation)


def _routes() -> "APIRouter":
    from deskhand.features.terminal.routes import router

    return router


FEATURE = Feature("terminal", live={"terminal": _view}, purge=_purge, routes=Routes(_routes, "terminals"))
