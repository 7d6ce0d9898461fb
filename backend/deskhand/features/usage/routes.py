"""Usage and budgets over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import Connection

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.features.usage import budgets
from deskhand.features.usage.report import Reporter
from deskhand.protocol.spending import BudgetSettings
from deskhand.protocol.usage import Budgets, Grouping, UsageReport
from deskhand.runtime.caller import Caller
from deskhand.runtime.rights import is_administrator

router = APIRouter()


@router.get("/usage")
async def get_usage(
    caller: Caller,
    by: Grouping = "day",
    days: Annotated[int, Query(ge=1, le=3660)] = 30,
    limit: Annotated[int | None, Query(ge=1)] = None,
) -> UsageReport:
    account: Account = caller.account
    installation = account.installation
    budget, everyone = installation.settings.read().budget, await is_administrator(account)

    def read(connection: Connection) -> UsageReport:
        return Reporter(connection, budget, account.id, everyone).report(by, days, limit)

    return await installation.database.run(read)


@router.get("/budget")
async def get_budget(caller: Caller) -> Budgets:
    account: Account = caller.account
    installation = account.installation
    settings, can_change = installation.settings.read(), await is_administrator(account)
    budget = settings.budget
    today = await installation.database.run(
        lambda connection: Reporter(connection, budget, account.id).report("day", 1).total
    )
    return Budgets(
        **dict(budget),
        per_dollar=budget.per_dollar,
        today=today,
        offer=can_change and "budget" not in settings.model_fields_set,
        can_change=can_change,
    )


@router.patch("/budget")
async def change_budget(caller: Caller, changes: BudgetSettings) -> Budgets:
    """What is left out stays, converted if the currency changes. null removes a limit."""
    if not await is_administrator(caller.account):
        raise Problem(
            "Budgets hold for every user; ask an administrator to change them.",
            "预算适用于所有用户，请联系管理员修改。",
        )
    budgets.change(caller.account.installation.settings, changes)
    return await get_budget(caller)
