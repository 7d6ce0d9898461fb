"""Asking one engine, and asking them in turn until one answers."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from deskhand.agent.offers import Scope
from deskhand.agent.tool import ToolContext, visits
from deskhand.base.problems import Problem
from deskhand.features.web.engines.catalog import ENGINES, check_key, in_use
from deskhand.features.web.engines.configured import SEARXNG
from deskhand.features.web.engines.contract import Engine, Hit, Passing, Query, unreadable
from deskhand.features.web.rests import Rests
from deskhand.features.web.wire import client
from deskhand.guard.egress.client import Refused, locate
from deskhand.guard.reach import Destination, Gate
from deskhand.protocol.web import FREE, EngineName

SECONDS = 12
MOST_BYTES = 5_000_000
# How long an engine without a key has to itself before the next is asked as well.
HEAD_START_SECONDS = 1.5
REST_SECONDS = 1800
OWN_REST_SECONDS = 120


async def ask(
    scope: Scope, context: ToolContext | None, engine: Engine, query: Query, seconds: float | None = None
) -> list[Hit]:
    """Never asks the user: a host that a rule would ask about is left out."""
    if engine.variables:
        check_key(query.setting)
    request, seconds = engine.request(query), seconds or SECONDS
    home = locate(request.url)[1]

    async def permitted(wanted: Destination) -> bool:
        is_own = engine is SEARXNG and (wanted.host, wanted.port) == (home.host, home.port)
        rules = context.policy.rules.matching(visits(wanted, known=True)) if context else ()
        return (is_own or not wanted.private) and all(rule.action == "automatic" for rule, _ in rules)

    async def refuse(wanted: Sequence[Destination]) -> bool:
        return False

    async def note(wanted: Destination, allowed: bool) -> None:
        if context:
            await context.visiting(True).note(wanted, allowed)

    # The client's own limit does not cover the look-up, which a blocked name can drag out.
    sender = client(scope, lambda _: Gate(permitted, refuse, note), 2 * seconds, MOST_BYTES)
    try:
        response = await asyncio.wait_for(sender.send(request, follow=not engine.variables), seconds)
        return (await asyncio.to_thread(engine.read, response))[: query.count]
    except TimeoutError:
        raise Problem(
            f"It did not answer within {seconds:g} s; check the network and your proxy.",
            f"它在 {seconds:g} 秒内没有响应，请检查网络和代理。",
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise unreadable() from None


@dataclass
class Outcome:
    """`engine` gave the `hits`, or said that there are none. Without one, every engine failed."""

    engine: EngineName | None = None
    hits: list[Hit] = field(default_factory=list)
    failures: dict[EngineName, Problem] = field(default_factory=dict)


async def search(context: ToolContext, query: Query) -> Outcome:
    settings, rests = await in_use(context.scope), Rests(context.scope.account)
    resting = [name for name in settings if rests.left(name)]
    waiting = [name for name in settings if name not in resting] + resting
    running: dict[asyncio.Task[list[Hit]], EngineName] = {}
    outcome = Outcome()
    try:
        while (waiting or running) and not outcome.hits:
            if waiting:
                name = waiting.pop(0)
                asking = ask(context.scope, context, ENGINES[name], replace(query, setting=settings[name]))
                running[asyncio.create_task(asking)] = name
            # Whoever chose an engine would not have the query go elsewhere only because it is slow.
            may_overtake = waiting and all(name in FREE for name in running.values())
            done, _ = await asyncio.wait(
                running, timeout=HEAD_START_SECONDS if may_overtake else None, return_when="FIRST_COMPLETED"
            )
            for task in done:
                _settle(task, running.pop(task), outcome, rests)
            if outcome.engine:
                waiting = [name for name in waiting if name in FREE and name not in resting]
                waiting *= outcome.engine in FREE
        order = sorted(settings, key=resting.__contains__)
        for name in running.values():
            if outcome.engine and order.index(name) < order.index(outcome.engine):
                rests.set(name, REST_SECONDS)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    return outcome


def _settle(task: asyncio.Task[list[Hit]], name: EngineName, outcome: Outcome, rests: Rests) -> None:
    try:
        hits = task.result()
    except Problem as problem:
        outcome.failures[name] = problem
        if not isinstance(problem, Passing | Refused):
            rests.set(name, REST_SECONDS if name in FREE else OWN_REST_SECONDS)
        return
    rests.set(name, 0)
    if not outcome.hits:
        outcome.engine, outcome.hits = name, hits
