"""MCP servers. With none configured, a run pays for four looks at the disk and imports nothing."""

import os
from collections.abc import AsyncGenerator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskhand.agent.offers import Offer, Scope
from deskhand.agent.run import Run
from deskhand.agent.toolbox import Toolset
from deskhand.guard.sensitive import MCP_FILES
from deskhand.protocol.events import Event
from deskhand.runtime.feature import Feature, Routes, Situation, SlashCommand, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter


def files(scope: Scope) -> list[Path]:
    """The user's own, then the workspace's."""
    brought = [scope.folder / name for name in MCP_FILES] if scope.folder else []
    return [scope.account.folder / "mcp.json", *brought]


def _is_configured(scope: Scope) -> bool:
    return any(map(os.path.exists, files(scope)))


async def _offers(scope: Scope, name: str | None) -> Sequence[Offer]:
    if not _is_configured(scope):
        return ()
    from deskhand.features.mcp.offering import offers

    return await offers(scope, name)


async def _commands(scope: Scope) -> Sequence[SlashCommand]:
    if not _is_configured(scope):
        return ()
    from deskhand.features.mcp.prompts import commands

    return await commands(scope)


def _notes(situation: Situation) -> Mapping[str, str]:
    if not ("mcp" in situation.notes or _is_configured(situation.scope)):
        return {}
    from deskhand.features.mcp.note import notes

    return notes(situation)


async def _notices(run: Run) -> Sequence[Event]:
    if "mcp" not in run.log.state.context.notes:
        return ()
    from deskhand.features.mcp.note import notices

    return notices(run.log.state)


def _view(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    from deskhand.features.mcp.overview import follow

    return follow(viewer)


def _check() -> str:
    from deskhand.features.mcp.self_test import check

    return check()


def _routes() -> "APIRouter":
    from deskhand.features.mcp.routes import router

    return router


FEATURE = Feature(
    "mcp",
    toolset=Toolset(offers=_offers),
    notes=_notes,
    find_commands=_commands,
    on_answer=_notices,
    check=_check,
    live={"mcp": _view},
    routes=Routes(_routes, "mcp"),
)
