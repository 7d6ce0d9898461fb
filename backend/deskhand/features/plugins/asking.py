"""A plugin's question to the conversation's model. It is paid for, and so counted, like any other."""

import asyncio
import os
import time
from functools import partial
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from deskhand.agent import ledger
from deskhand.agent.aside import Aside
from deskhand.base.problems import Problem
from deskhand.base.tables import usage
from deskhand.features.plugins.hosting import Host
from deskhand.features.plugins.session import Session, bounded
from deskhand.models.roles import Roles
from deskhand.protocol.events import RunStarted

INSTRUCTIONS = "Answer plainly."


async def _check_budgets(session: Session, last: RunStarted) -> None:
    """What is spent between runs is put down to the last one. Nobody can be asked to go past a limit."""
    installation = session.runs.installation
    budget = installation.settings.read().budget
    own, today = last.budget or budget.run, ledger.day_of(time.time())

    def is_spent(connection: Connection) -> bool:
        run = ledger.spent(connection, usage.c.run == (last.parent or last.run))
        day = ledger.spent(connection, usage.c.owner == session.account.id, usage.c.day == today)
        return any(
            (money and dollars * budget.per_dollar >= money) or (most and tokens >= most)
            for (dollars, tokens), money, most in (
                (run, own.money or budget.run.money, own.tokens or budget.run.tokens),
                (day, budget.day.money, budget.day.tokens),
            )
        )

    if await installation.database.run(is_spent):
        raise Problem(
            "A budget is used up, so the plugin cannot ask the model; raise it under Settings, Budgets.",
            "预算已用完，插件无法调用模型，请在“设置”的“预算”中调高。",
        )


async def _ask(session: Session, prompt: str, instructions: str, fast: bool) -> str:
    runs, account, id = session.runs, session.account, session.conversation
    last = await session.last_run()
    await _check_budgets(session, last)
    main = await runs.library.inspect(await runs.library.find(last.model, account, os.environ), os.environ)
    models = Roles(runs.library, account, os.environ, main)
    aside = Aside(models, partial(runs.record, account, id))
    return await aside.write(
        "plugin", await models.fast() if fast else main, instructions, prompt, patient=False
    )


async def ask(
    session: Session, prompt: Annotated[str, Field(min_length=1)], instructions: str = "", fast: bool = False
) -> str:
    """One at a time for a user, so that each sees what the one before has cost."""
    bounded([prompt, instructions], 1000)
    lock = session.runs.services.get(Host).asking[session.account.id]
    await lock.acquire()
    # Once sent it is paid for, so it is seen through and counted even if the plugin stops waiting.
    task = asyncio.ensure_future(_ask(session, prompt, instructions or INSTRUCTIONS, fast))
    task.add_done_callback(lambda _: lock.release())
    return await asyncio.shield(task)
