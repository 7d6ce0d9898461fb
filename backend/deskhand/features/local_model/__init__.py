"""Downloading a model to run on this computer."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.local_model.routes import router

    return router


FEATURE = Feature("local_model", routes=Routes(_routes, "downloads local-models"))
