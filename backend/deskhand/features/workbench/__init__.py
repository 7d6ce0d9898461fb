"""The workspace beside a conversation: its file tree, and the tabs that the agent can open."""

from collections.abc import AsyncGenerator, Sequence
from typing import TYPE_CHECKING, Any

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.protocol.workbench import Mark, TabChanged
from deskhand.runtime.feature import Feature, Routes, Viewer

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.workbench.tabs import WorkspaceTab

    return (WorkspaceTab,)


def _routes() -> "APIRouter":
    from deskhand.features.workbench.routes import router

    return router


def _folder(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    from deskhand.features.workbench.watching import folder_news

    return folder_news(viewer)


def _marks(viewer: Viewer) -> AsyncGenerator[dict[str, Mark | None]]:
    from deskhand.features.workbench.marks import changing_marks

    return changing_marks(viewer)


def _tabs(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    from deskhand.features.workbench.tabs import tab_changes

    return tab_changes(viewer)


FEATURE = Feature(
    "workbench",
    Toolset(_tools, index="show the user a file or diff"),
    events=(TabChanged,),
    live={"folder": _folder, "marks": _marks, "tabs": _tabs},
    routes=Routes(_routes, "tree workspace"),
)
