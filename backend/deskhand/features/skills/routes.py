"""Skills over HTTP. `folder` adds a workspace's, and `path` chooses among those of one name."""

import asyncio
import os
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from deskhand.base.packages import Packages, entries
from deskhand.features.skills import installing, service, showing
from deskhand.features.skills.catalog import Catalog, Entry, switch
from deskhand.guard.workspace import existing_folder
from deskhand.protocol.skills import (
    HubSkill,
    NewSkill,
    SkillChoice,
    SkillDetail,
    SkillEdit,
    SkillFileText,
    SkillInfo,
    SkillOffer,
    SkillSource,
    SkillSwitch,
)
from deskhand.runtime.caller import Caller

router = APIRouter()

ZIP = {"requestBody": {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}}


def _catalog(caller: Caller, folder: str = "") -> Catalog:
    return Catalog(caller.account, existing_folder(folder) if folder else None)


def _entry(catalog: Annotated[Catalog, Depends(_catalog)], name: str, path: str = "") -> Entry:
    return catalog.get(name, path)


Chosen = Annotated[Entry, Depends(_entry)]


@router.get("/skills")
def list_skills(catalog: Annotated[Catalog, Depends(_catalog)]) -> list[SkillInfo]:
    """In order of precedence."""
    return list(map(showing.info, catalog.entries))


@router.post("/skills")
def create_skill(caller: Caller, new: NewSkill) -> SkillInfo:
    name = service.create(caller.account, new)
    return showing.info(Catalog(caller.account, None).get(name))


@router.get("/skills/{name}")
def get_skill(entry: Chosen) -> SkillDetail:
    return showing.detail(entry)


@router.get("/skills/{name}/file")
def get_skill_file(entry: Chosen, file: str) -> SkillFileText:
    top = Path(entry.skill.path).parent
    return showing.file_text(top, file, [listed.path for listed in showing.files(entry.skill, top)])


@router.put("/skills/{name}", status_code=204)
def save_skill(caller: Caller, entry: Chosen, edit: SkillEdit) -> None:
    service.save(caller.account, entry, edit)


@router.patch("/skills/{name}", status_code=204)
def switch_skill(caller: Caller, entry: Chosen, choice: SkillSwitch) -> None:
    switch(caller.account, entry.skill.name, enabled=choice.enabled)


@router.delete("/skills/{name}", status_code=204)
def remove_skill(entry: Chosen) -> None:
    service.remove(entry)


@router.get("/skill-hub")
async def search_skill_hub(query: Annotated[str, Query(min_length=1, max_length=200)]) -> list[HubSkill]:
    from deskhand.features.skills.hub import Hub

    return await Hub(os.environ).search(query)


@router.post("/skill-offers")
async def fetch_skills(caller: Caller, wanted: SkillSource) -> SkillOffer:
    """From a folder, a ZIP file, a git address or `clawhub:NAME`. Nothing is installed yet."""
    from deskhand.features.skills.hub import REFERENCE, Hub

    packages = Packages(caller.account)
    if named := REFERENCE.fullmatch(wanted.source.strip()):
        package, warning = await Hub(os.environ).fetch(named[1], named[2], packages)
    else:
        package, warning = await packages.fetch(wanted.source, os.environ), None
    return await asyncio.to_thread(installing.offer, caller.account, package, warning)


@router.post("/skill-offers/zip", openapi_extra=ZIP)
async def send_skills(caller: Caller, name: str, request: Request) -> SkillOffer:
    package = await Packages(caller.account).receive(Path(name).stem, request.stream())
    return await asyncio.to_thread(installing.offer, caller.account, package)


@router.get("/skill-offers/{id}/file")
def get_offered_file(caller: Caller, id: str, file: str) -> SkillFileText:
    top = Packages(caller.account).top(id)
    return showing.file_text(top, file, [listed.name for listed in entries(top)])


@router.post("/skill-offers/{id}/install", status_code=204)
def install_skills(caller: Caller, id: str, choice: SkillChoice) -> None:
    installing.install(caller.account, id, choice)


@router.delete("/skill-offers/{id}", status_code=204)
def discard_skill_offer(caller: Caller, id: str) -> None:
    Packages(caller.account).discard(id)
