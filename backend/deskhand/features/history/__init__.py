"""Going back over a conversation: retrying, rewinding, forking, deleting, exporting and reading it again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.history.tool import ReadHistory

    return (ReadHistory,)


def _routes() -> "APIRouter":
    from deskhand.features.history.routes import router

    return router


FEATURE = Feature(
    "history",
    Toolset(_tools, index="this conversation's history"),
    routes=Routes(_routes, "clear export fork messages retry rewind"),
)
