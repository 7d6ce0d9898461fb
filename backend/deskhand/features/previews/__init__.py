"""Files of the workspace, as the previews and the editor need them."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.previews.routes import router

    return router


FEATURE = Feature("previews", routes=Routes(_routes, "preview frames"))
