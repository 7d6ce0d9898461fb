"""What models were used for and what they cost, and the budgets that bound it."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.usage.routes import router

    return router


FEATURE = Feature("usage", routes=Routes(_routes, "budget usage"))
