"""Signing in to GitHub and out, over HTTP."""

from collections.abc import Mapping, MutableMapping
from typing import Annotated, Any

from fastapi import APIRouter, Query

from deskhand.features.github.api import Api
from deskhand.features.github.device import DeviceSignIns
from deskhand.features.github.site import Site, Token
from deskhand.features.github.standing import standing
from deskhand.features.github.wire import Wires
from deskhand.protocol.github import (
    DeviceSignIn,
    GitHubCall,
    GitHubSettings,
    GitHubStanding,
    GitHubState,
    GitHubToken,
)
from deskhand.runtime.caller import Caller
from deskhand.runtime.opening import run_environment
from deskhand.runtime.rights import ADMINISTRATORS, is_administrator

router = APIRouter(prefix="/github")


def _sign_ins(caller: Caller) -> DeviceSignIns:
    return caller.runs.services.get(DeviceSignIns)


async def _state(caller: Caller, environment: Mapping[str, str] | None = None) -> GitHubState:
    # Looked at first, so that a sign-in which ends meanwhile is never seen as gone without its token.
    device = _sign_ins(caller).shown.get(caller.account.id)
    account, site = caller.account, Site.of(caller.account)
    return GitHubState(
        settings=account.installation.settings.read().github,
        can_change=await is_administrator(account),
        saved=await account.has_secret(site.secret),
        variable=site.variable(run_environment(environment)),
        device=device,
    )


@router.get("")
async def get_github(caller: Caller, wait: Annotated[float, Query(ge=0, le=60)] = 0) -> GitHubState:
    """Asks GitHub nothing. Answers when a device sign-in has ended, or after `wait` seconds."""
    await _sign_ins(caller).wait(caller.account.id, wait)
    return await _state(caller)


@router.post("/test")
async def test_github(caller: Caller, request: GitHubCall) -> GitHubStanding:
    return await standing(await Api.open(caller.runs.scope(caller.account, None, request.environment)))


@router.put("/token")
async def save_github_token(caller: Caller, request: GitHubToken) -> GitHubStanding:
    """Keeps it only if GitHub accepts it."""
    scope, site = caller.runs.scope(caller.account, None, request.environment), Site.of(caller.account)
    token = Token.checked(request.token)
    found = await standing(Api(site, token, await scope.services.get(Wires).client(site.api, scope)))
    _sign_ins(caller).cancel(caller.account.id)
    await caller.account.set_secret(site.secret, token.value)
    return found


@router.post("/sign-out")
async def sign_out_of_github(caller: Caller, request: GitHubCall) -> GitHubState:
    """Forgets the saved token. One in a variable stays."""
    _sign_ins(caller).cancel(caller.account.id)
    await caller.account.set_secret(Site.of(caller.account).secret, None)
    return await _state(caller, request.environment)


@router.post("/device")
async def begin_github_sign_in(caller: Caller, request: GitHubCall) -> DeviceSignIn:
    return await _sign_ins(caller).begin(caller.runs.scope(caller.account, None, request.environment))


@router.delete("/device", status_code=204)
async def cancel_github_sign_in(caller: Caller) -> None:
    _sign_ins(caller).cancel(caller.account.id)


@router.put("/settings", dependencies=ADMINISTRATORS)
async def change_github_settings(caller: Caller, settings: GitHubSettings) -> GitHubSettings:
    settings.client_id = (settings.client_id or "").strip() or None
    given = settings.model_dump(exclude_defaults=True)

    def edit(document: MutableMapping[str, Any]) -> None:
        table = document.setdefault("github", {})
        for name in set(table) - set(given):
            del table[name]
        table.update(given)

    caller.runs.installation.settings.change(edit)
    _sign_ins(caller).cancel(caller.account.id)
    return settings
