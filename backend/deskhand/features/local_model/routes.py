"""Local models and the settings for downloads, over HTTP."""

from collections.abc import MutableMapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query

from deskhand.features.local_model.hubs import hub_sites
from deskhand.features.local_model.listing import describe, list_all
from deskhand.features.local_model.offers import resolve
from deskhand.features.local_model.pulls import Pulls
from deskhand.features.local_model.release import github_site
from deskhand.features.local_model.stock import Stock
from deskhand.models.local.program import chosen_program
from deskhand.protocol.local_models import DownloadSettings, LocalModel, LocalModels, PullRequest
from deskhand.runtime.caller import Caller
from deskhand.runtime.opening import run_environment
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter()


async def _stock(caller: Caller) -> Stock:
    return Stock(caller.runs.installation, caller.runs.connections.local)


async def _pulls(caller: Caller) -> Pulls:
    return caller.runs.services.get(Pulls)


TheStock = Annotated[Stock, Depends(_stock)]
ThePulls = Annotated[Pulls, Depends(_pulls)]


@router.get("/local-models")
async def list_local_models(stock: TheStock, pulls: ThePulls) -> LocalModels:
    return list_all(stock, pulls)


@router.post("/local-models")
async def pull_local_model(stock: TheStock, pulls: ThePulls, request: PullRequest) -> LocalModel:
    """Starts or resumes a download, or joins the one under way."""
    name, source = resolve(request, stock.shelf)
    pulls.start(stock, name, source, run_environment(request.environment))
    return describe(name, stock, pulls)


@router.get("/local-models/{name}")
async def get_local_model(
    stock: TheStock, pulls: ThePulls, name: str, wait: Annotated[float, Query(ge=0, le=60)] = 0
) -> LocalModel:
    """Answers when its download has ended, or after `wait` seconds."""
    await pulls.wait(name, wait)
    return describe(name, stock, pulls)


@router.post("/local-models/{name}/pause", status_code=204)
async def pause_pull(pulls: ThePulls, name: str) -> None:
    await pulls.pause(name)


@router.delete("/local-models/{name}", status_code=204)
async def delete_local_model(stock: TheStock, pulls: ThePulls, name: str) -> None:
    await pulls.pause(name)
    await stock.delete(name, failed=pulls.last.pop(name, None) is not None)


@router.get("/downloads")
async def get_download_settings(caller: Caller) -> DownloadSettings:
    return caller.runs.installation.settings.read().downloads


@router.put("/downloads", dependencies=ADMINISTRATORS)
async def change_download_settings(caller: Caller, settings: DownloadSettings) -> DownloadSettings:
    given = {name: value.strip() for name, value in settings.model_dump().items() if value and value.strip()}
    settings = DownloadSettings(**given)
    hub_sites(settings, {})
    github_site(settings)
    if settings.llama_server:
        chosen_program(settings.llama_server)

    def edit(document: MutableMapping[str, Any]) -> None:
        table = document.setdefault("downloads", {})
        for name in set(table) - set(given):
            del table[name]
        table.update(given)

    caller.runs.installation.settings.change(edit)
    return settings
