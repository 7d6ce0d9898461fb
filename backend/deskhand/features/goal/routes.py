"""Dropping a goal over HTTP."""

from fastapi import APIRouter

from deskhand.features.goal.event import dropping
from deskhand.runtime.caller import Caller

router = APIRouter()


@router.delete("/conversations/{id}/goal", status_code=204)
async def drop_goal(caller: Caller, id: str) -> None:
    await caller.runs.record(caller.account, id, *dropping())
