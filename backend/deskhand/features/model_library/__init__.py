"""Choosing, testing and setting up models."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.model_library.routes import router

    return router


FEATURE = Feature("model_library", routes=Routes(_routes, "models providers setup"))
