"""Looking at what a run did to files, and undoing or redoing it."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.undo.routes import router

    return router


FEATURE = Feature("undo", routes=Routes(_routes, "changes redo undo"))
