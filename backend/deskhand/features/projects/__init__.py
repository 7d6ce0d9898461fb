"""Projects, and keeping conversations in order."""

from typing import TYPE_CHECKING

from deskhand.base.account import Account
from deskhand.protocol.resources import Conversation, RunRequest
from deskhand.runtime.feature import Feature, Placement, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs


async def _place(
    runs: "Runs", account: Account, request: RunRequest, existing: Conversation | None
) -> Placement:
    from deskhand.features.projects.joining import place

    return await place(runs, account, request, existing)


async def _background(runs: "Runs") -> None:
    from deskhand.features.projects.tidying import keep_tidy

    await keep_tidy(runs)


def _routes() -> "APIRouter":
    from deskhand.features.projects.routes import router

    return router


FEATURE = Feature(
    "projects",
    place=_place,
    background=_background,
    routes=Routes(_routes, "conversations projects user-folder"),
)
