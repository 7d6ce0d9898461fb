"""Downloading a model to run on this computer."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.local_model.routes import router

    return router


FEATURE = Feature("local_model", routes=_routes)
