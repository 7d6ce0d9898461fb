"""The feed that Electron follows, and the Desktop page's switches."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

from fastapi import APIRouter
from fastapi.responses import Response, StreamingResponse
from pydantic import FiniteFloat

from deskhand.features.desktop import autostart, command
from deskhand.features.desktop.activity import follow
from deskhand.features.desktop.installed import App
from deskhand.protocol.desktop import Activity, DesktopSetup
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter(prefix="/desktop")


@router.get("/activity", response_model=Activity)
async def follow_activity(caller: Caller, since: FiniteFloat | None = None) -> Response:
    """JSON Lines without an end: the counts now, and then each change. `since` is a Unix time."""

    async def lines() -> AsyncIterator[str]:
        async with aclosing(follow(caller.runs, caller.account, since)) as changes:
            async for activity in changes:
                yield activity.model_dump_json() + "\n"

    return StreamingResponse(lines(), media_type="application/jsonl", headers={"Cache-Control": "no-store"})


async def _setup_after(change: Callable[[App], None]) -> DesktopSetup:
    def work() -> DesktopSetup:
        change(App.locate())
        return DesktopSetup(starts_at_login=autostart.is_on(), command=command.status())

    return await asyncio.to_thread(work)


@router.get("", dependencies=ADMINISTRATORS)
async def desktop_setup() -> DesktopSetup:
    return await _setup_after(lambda app: None)


@router.put("/login", dependencies=ADMINISTRATORS)
async def start_at_login() -> DesktopSetup:
    return await _setup_after(autostart.turn_on)


@router.delete("/login", dependencies=ADMINISTRATORS)
async def stop_starting_at_login() -> DesktopSetup:
    return await _setup_after(lambda app: autostart.turn_off())


@router.put("/command", dependencies=ADMINISTRATORS)
async def install_shell_command() -> DesktopSetup:
    return await _setup_after(command.install)


@router.delete("/command", dependencies=ADMINISTRATORS)
async def remove_shell_command() -> DesktopSetup:
    return await _setup_after(lambda app: command.remove())
