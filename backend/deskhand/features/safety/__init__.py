"""Seeing and changing what runs may do: rules, grants, folders and the audit log."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.safety.folders import UseFolder

    return (UseFolder,)


def _routes() -> "APIRouter":
    from deskhand.features.safety.routes import router

    return router


FEATURE = Feature(
    "safety",
    Toolset(_tools, index="use_folder(path), to be called before any work in a folder outside the workspace"),
    routes=Routes(_routes, "audit grants safety tools"),
)
