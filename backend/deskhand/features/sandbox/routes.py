"""The sandbox over HTTP."""

from pathlib import Path

from fastapi import APIRouter

from deskhand.protocol.safety import LocalServer, SandboxStatus
from deskhand.runtime.caller import Caller

router = APIRouter()


@router.get("/sandbox")
async def get_sandbox(caller: Caller) -> SandboxStatus:
    return await caller.guard.sandbox.status()


@router.post("/sandbox/test")
async def test_sandbox(caller: Caller) -> SandboxStatus:
    return await caller.guard.sandbox.status(again=True)


@router.get("/conversations/{id}/servers")
async def list_servers(caller: Caller, id: str) -> list[LocalServer]:
    conversation = await caller.conversations.get(id)
    return await caller.guard.sandbox.servers(Path(conversation.workspace))
