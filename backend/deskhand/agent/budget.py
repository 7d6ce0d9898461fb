"""Pausing before a request that would pass a budget."""

import time
from typing import Literal, cast

from sqlalchemy import Connection

from deskhand.agent import ledger
from deskhand.agent.run import Run
from deskhand.base.tables import usage as table
from deskhand.models.providers import Model
from deskhand.protocol.messages import Usage
from deskhand.protocol.requests import BudgetLimit
from deskhand.protocol.spending import Limit, Unit


async def reached(run: Run, model: Model) -> BudgetLimit | None:
    """A request's input is known beforehand and counts. Its output is not, and may overshoot."""
    account, state = run.guard.account, run.log.state
    settings = account.installation.settings.read().budget
    own = state.budget or settings.run
    limits: dict[Literal["run", "day"], Limit] = {
        "run": Limit(money=own.money or settings.run.money, tokens=own.tokens or settings.run.tokens),
        "day": settings.day,
    }
    if not any(limit.money or limit.tokens for limit in limits.values()):
        return None
    today = ledger.day_of(time.time())

    def read(connection: Connection) -> dict[str, tuple[float, float]]:
        return {
            "run": ledger.spent(connection, table.c.run == state.payer),
            "day": ledger.spent(connection, table.c.owner == account.id, table.c.day == today),
        }

    totals = await account.installation.database.run(read)
    size, last = min(state.context.tokens, run.threshold(model.window)), state.context.usage
    cached = min(size, last.input) if last and (last.cached or last.cache_written) else 0
    cost = await run.models.cost(model, Usage(input=size, cached=cached))
    if (
        cost is None
        and not any(limit.tokens for limit in limits.values())
        and (state.budget or not model.provider.is_loopback)
    ):
        await run.notice(
            f"{model.id} has no known price, so the budget cannot bound it; set a price or a token budget.",
            f"{model.id} 没有已知价格，预算对它不起作用；请设置其价格或 token 预算。",
        )
    for scope, limit in limits.items():
        dollars, tokens = totals[scope]
        # Each kind is checked whatever this model's is, since a fallback may be of the other.
        for unit, allowed, spent, coming in (
            (
                settings.currency,
                limit.money,
                dollars * settings.per_dollar,
                (cost or 0) * settings.per_dollar,
            ),
            ("tokens", limit.tokens, tokens, size if cost is None else 0),
        ):
            key = (today if scope == "day" else scope, unit)
            ceiling = max(allowed or 0, state.ceilings.get(key, 0))
            if allowed and (spent >= ceiling or spent + coming > ceiling) and key not in state.just_raised:
                return BudgetLimit(scope=scope, unit=cast(Unit, unit), spent=round(spent, 6), limit=allowed)
    return None
