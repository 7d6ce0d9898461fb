"""Asking what runs in a terminal, and ending it. Opening one is a live view."""

from fastapi import APIRouter

from deskhand.features.terminal.terminals import Terminals
from deskhand.protocol.terminal import TerminalPrograms
from deskhand.runtime.caller import Caller

router = APIRouter()


async def _terminals(caller: Caller, conversation: str) -> Terminals:
    await caller.conversations.get(conversation)
    return caller.runs.services.get(Terminals)


@router.get("/conversations/{id}/terminals/{terminal}")
async def terminal_programs(caller: Caller, id: str, terminal: str) -> TerminalPrograms:
    found = (await _terminals(caller, id)).find(id, terminal)
    return TerminalPrograms(running=await found.running() if found else [])


@router.delete("/conversations/{id}/terminals/{terminal}", status_code=204)
async def end_terminal(caller: Caller, id: str, terminal: str) -> None:
    await (await _terminals(caller, id)).end(id, terminal)
