"""The search engines, over HTTP. Their code is loaded only when one of these is called."""

from collections.abc import MutableMapping
from typing import Any

from fastapi import APIRouter

from deskhand.protocol.web import EngineTest, KeyedEngine, SearchKey, WebCall, WebSettings, WebState
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import ADMINISTRATORS

router = APIRouter(prefix="/web")


@router.post("/engines")
async def list_search_engines(caller: Caller, request: WebCall) -> WebState:
    """Asks no engine anything."""
    from deskhand.features.web.setup import state

    return await state(caller.runs.scope(caller.account, None, request.environment))


@router.post("/test")
async def test_search_engines(caller: Caller, request: WebCall) -> list[EngineTest]:
    """One trial search on each engine in use."""
    from deskhand.features.web.setup import try_all

    return await try_all(caller.runs.scope(caller.account, None, request.environment))


@router.put("/keys/{engine}")
async def save_search_key(caller: Caller, engine: KeyedEngine, request: SearchKey) -> WebState:
    from deskhand.features.web.setup import save_key, state

    scope = caller.runs.scope(caller.account, None, request.environment)
    await save_key(scope, engine, request.key)
    return await state(scope)


@router.patch("/settings", dependencies=ADMINISTRATORS)
async def change_web_settings(caller: Caller, settings: WebSettings) -> WebSettings:
    """What is left out stays as it is."""
    changed = settings.model_dump(exclude_defaults=True)

    def edit(document: MutableMapping[str, Any]) -> None:
        table = document.setdefault("web", {})
        for name in settings.model_fields_set:
            if name in changed:
                table[name] = changed[name]
            else:
                table.pop(name, None)

    file = caller.runs.installation.settings
    file.change(edit)
    return file.read().web
