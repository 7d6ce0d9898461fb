"""Settings, status, the log and onboarding over HTTP."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query
from sqlalchemy import exists, select

from deskhand.base.files import write_atomically
from deskhand.base.settings import Settings
from deskhand.base.tables import conversations
from deskhand.features.settings import editing, status, transfer
from deskhand.features.settings.changes import changes
from deskhand.features.settings.log import read_log
from deskhand.features.settings.values import patched
from deskhand.protocol.settings import (
    BackendStatus,
    ExportRequest,
    FeatureHealth,
    ImportPreview,
    ImportRequest,
    LogPage,
    LogQuery,
    Onboarding,
    SettingsExport,
    SettingsPatch,
    SettingsRestore,
    SettingsState,
    SettingsVersion,
)
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS, is_administrator

ONBOARDED = "onboarded"

router = APIRouter()
T = TypeVar("T")


async def _audited(caller: Caller, work: Awaitable[T]) -> T:
    file, audit = caller.runs.installation.settings, caller.guard.audit
    before = file.look().settings or Settings()
    outcome = await work
    targets = [f"{c.key}: {c.before or '—'} → {c.after or '—'}" for c in changes(before, file.read())]
    await audit.write(
        [audit.row(kind="config.toml", target=target, decision="changed") for target in targets]
    )
    return outcome


@router.get("/settings")
async def get_settings(caller: Caller) -> SettingsState:
    return editing.state(caller.runs.installation.settings, can_change=await is_administrator(caller.account))


@router.patch("/settings", dependencies=ADMINISTRATORS)
async def change_settings(caller: Caller, patch: SettingsPatch) -> SettingsState:
    file = caller.runs.installation.settings
    await _audited(caller, asyncio.to_thread(editing.update, file, lambda now: patched(now, patch.changes)))
    return await get_settings(caller)


@router.get("/settings/versions", dependencies=ADMINISTRATORS)
def list_settings_versions(caller: Caller) -> list[SettingsVersion]:
    return editing.earlier_versions(caller.runs.installation.settings)


@router.post("/settings/restore", dependencies=ADMINISTRATORS)
async def restore_settings(caller: Caller, request: SettingsRestore) -> SettingsState:
    await _audited(
        caller, asyncio.to_thread(editing.restore, caller.runs.installation.settings, request.version)
    )
    return await get_settings(caller)


@router.post("/settings/export", dependencies=ADMINISTRATORS)
async def export_settings(caller: Caller, request: ExportRequest) -> SettingsExport:
    return SettingsExport(text=await transfer.export(caller.account, request.passphrase))


@router.post("/settings/import", dependencies=ADMINISTRATORS)
async def import_settings(caller: Caller, request: ImportRequest) -> ImportPreview:
    return await _audited(caller, transfer.take_in(caller.account, request))


@router.get("/status")
async def get_status(caller: Caller) -> BackendStatus:
    return await status.status(caller.runs, caller.account)


@router.get("/status/features")
async def check_features(caller: Caller) -> list[FeatureHealth]:
    return await status.health(caller.runs, caller.account)


@router.get("/log", dependencies=ADMINISTRATORS)
def get_log(caller: Caller, query: Annotated[LogQuery, Query()]) -> LogPage:
    return read_log(caller.runs.installation.home, query)


@router.get("/onboarding")
async def get_onboarding(caller: Caller) -> Onboarding:
    """Whoever has a conversation is past it too."""
    query = select(exists().where(conversations.c.owner == caller.account.id))
    started = await caller.runs.installation.database.run(lambda connection: connection.scalar(query))
    return Onboarding(done=bool(started) or (caller.account.folder / ONBOARDED).exists())


@router.put("/onboarding")
def finish_onboarding(caller: Caller) -> Onboarding:
    write_atomically(caller.account.folder / ONBOARDED, b"")
    return Onboarding(done=True)
