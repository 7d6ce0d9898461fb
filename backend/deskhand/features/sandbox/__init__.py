"""The state of the sandbox, and the servers that commands have started in it."""

from typing import TYPE_CHECKING

from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _routes() -> "APIRouter":
    from deskhand.features.sandbox.routes import router

    return router


FEATURE = Feature("sandbox", routes=Routes(_routes, "sandbox servers"))
