"""Seeing, testing and giving keys to the engines."""

import asyncio
import time

from deskhand.agent.offers import Scope
from deskhand.base.problems import Problem
from deskhand.features.web.engines.catalog import ENGINES, check_key, in_use, secret_name, variable
from deskhand.features.web.engines.contract import Query
from deskhand.features.web.rests import Rests
from deskhand.features.web.searching import ask
from deskhand.protocol.web import Engine, EngineName, EngineTest, WebState
from deskhand.runtime.rights import is_administrator

TRIAL = "Python"


async def state(scope: Scope) -> WebState:
    account, used = scope.account, await in_use(scope)
    engines = [
        Engine(
            name=name,
            title=ENGINES[name].title,
            in_use=name in used,
            saved=bool(ENGINES[name].variables) and await account.has_secret(secret_name(name)),
            variable=variable(name, scope.environment),
        )
        for name in dict.fromkeys([*used, *ENGINES])
    ]
    settings = account.installation.settings.read().web
    return WebState(settings=settings, can_change=await is_administrator(account), engines=engines)


async def save_key(scope: Scope, name: EngineName, key: str) -> None:
    if key := key.strip():
        check_key(key)
    await scope.account.set_secret(secret_name(name), key)
    Rests(scope.account).set(name, 0)


async def _try(scope: Scope, name: EngineName, setting: str) -> EngineTest:
    started, results, problem = time.monotonic(), 0, None
    try:
        results = len(await ask(scope, None, ENGINES[name], Query(TRIAL, setting=setting)))
        Rests(scope.account).set(name, 0)
    except Problem as failure:
        problem = failure.words
    seconds = round(time.monotonic() - started, 2)
    return EngineTest(name=name, title=ENGINES[name].title, results=results, seconds=seconds, problem=problem)


async def try_all(scope: Scope) -> list[EngineTest]:
    return await asyncio.gather(*(_try(scope, *entry) for entry in (await in_use(scope)).items()))
