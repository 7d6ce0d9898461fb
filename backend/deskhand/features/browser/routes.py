"""Which browser there is, downloading one, and forgetting its sign-ins, over HTTP."""

import asyncio
import shutil
from collections.abc import MutableMapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Query

from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict, Problem
from deskhand.features.browser.installed import browsers, find_browser, named
from deskhand.features.browser.installing import Installer
from deskhand.protocol.browser import BrowserInstall, BrowserSettings, BrowserStatus
from deskhand.runtime.caller import Caller
from deskhand.runtime.opening import run_environment
from deskhand.runtime.rights import ADMINISTRATORS, is_administrator

if TYPE_CHECKING:
    from deskhand.features.browser.session import Sessions

router = APIRouter(prefix="/browser")


@router.get("")
async def get_browser(caller: Caller, wait: Annotated[float, Query(ge=0, le=60)] = 0) -> BrowserStatus:
    """Starts nothing. Answers when a download has ended, or after `wait` seconds."""
    installation, installer = caller.runs.installation, caller.runs.services.get(Installer)
    await installer.wait(wait)
    # Looked at first, so that a download which ends meanwhile is never seen as gone without its browser.
    download, chosen, problem = installer.shown, None, None
    try:
        chosen = await asyncio.to_thread(find_browser, installation)
    except Problem as missing:
        problem = missing.words
    return BrowserStatus(
        settings=installation.settings.read().browser,
        can_change=await is_administrator(caller.account),
        chosen=chosen,
        found=await asyncio.to_thread(list, browsers(installation.home)),
        problem=problem,
        download=download,
    )


@router.put("/settings", dependencies=ADMINISTRATORS)
async def change_browser_settings(caller: Caller, settings: BrowserSettings) -> BrowserStatus:
    """It holds from the browser's next start."""
    if program := (settings.program or "").strip():
        named(program)

    def edit(document: MutableMapping[str, Any]) -> None:
        if program:
            document.setdefault("browser", {})["program"] = program
        else:
            document.pop("browser", None)

    caller.runs.installation.settings.change(edit)
    return await get_browser(caller)


@router.post("/download", dependencies=ADMINISTRATORS)
async def download_browser(caller: Caller, request: BrowserInstall) -> BrowserStatus:
    caller.runs.services.get(Installer).begin(
        caller.runs.installation.home, run_environment(request.environment)
    )
    return await get_browser(caller)


@router.delete("/download", status_code=204, dependencies=ADMINISTRATORS)
async def cancel_browser_download(caller: Caller) -> None:
    await caller.runs.services.get(Installer).close()


def _sessions() -> "type[Sessions]":
    from deskhand.features.browser.session import Sessions

    return Sessions


def _forget(folder: Path) -> None:
    if not (folder / "profile").exists():
        return
    if not (lock := ProcessLock(folder / "lock")).acquire():
        raise Conflict(
            "A run is using the browser; let it finish or stop it, and try again.",
            "有任务正在使用浏览器，请等它结束或将其停止后重试。",
        )
    try:
        shutil.rmtree(folder / "profile")
    finally:
        lock.release()


@router.delete("/profile", status_code=204)
async def forget_browser_sign_ins(caller: Caller) -> None:
    """Closes the caller's browser, and deletes its cookies and site data."""
    sessions = caller.runs.services.get(await asyncio.to_thread(_sessions))
    await sessions.of(caller.runs.scope(caller.account, None)).close()
    await asyncio.to_thread(_forget, caller.account.folder / "browser")
