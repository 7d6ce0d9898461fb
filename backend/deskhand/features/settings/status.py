"""How the backend and each of its features are doing."""

import asyncio
import platform
import time

from sqlalchemy import Select, select

from deskhand import __version__
from deskhand.agent.conversations import Conversations
from deskhand.base.account import Account
from deskhand.base.logs import as_problem
from deskhand.base.problems import Problem
from deskhand.base.tables import conversations
from deskhand.protocol.settings import BackendStatus, FeatureHealth
from deskhand.runtime.feature import Feature
from deskhand.runtime.runs import Runs


async def status(runs: Runs, account: Account) -> BackendStatus:
    import psutil

    row, store = conversations.c, Conversations(account)
    query: Select[str] = select(row.id).where(row.owner == account.id, row.status.in_(("running", "waiting")))
    ids = await runs.installation.database.run(
        lambda connection: list(connection.scalars(query.order_by(row.updated_at.desc())))
    )
    unfinished = [await store.get(id) for id in ids]
    return BackendStatus(
        version=__version__,
        platform=f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        home=str(runs.installation.home.path),
        uptime=max(0, time.time() - psutil.Process().create_time()) if runs.serving else None,
        runs=[conversation for conversation in unfinished if conversation.status != "interrupted"],
    )


def _checked(feature: Feature, runs: Runs) -> FeatureHealth:
    detail, problem = "", runs.health.problems.get(feature.name)
    try:
        names = {tool.tool_name() for tool in feature.toolset.load()} if feature.toolset else set()
        if names - {tool.tool_name() for tool in runs.toolbox.tools()}:
            raise Problem(
                "Its tools failed to load earlier; restart Deskhand.", "其工具此前加载失败，请重启 Deskhand。"
            )
        detail = feature.check() if feature.check else ""
    except Exception as error:
        problem = as_problem(error, runs.installation.home)
    return FeatureHealth(name=feature.name, detail=detail, problem=problem.words if problem else None)


async def health(runs: Runs, account: Account) -> list[FeatureHealth]:
    """With the settings file and the sandbox's self-test, on which every run depends. Problems come first."""
    found = await asyncio.to_thread(lambda: [_checked(feature, runs) for feature in runs.features])
    reading = runs.installation.settings.look()
    found.append(
        FeatureHealth(name="config.toml", detail="", problem=reading.fault.words if reading.fault else None)
    )
    if reading.settings:
        sandbox = await runs.guard(account).sandbox.status()
        found.append(FeatureHealth(name="confinement", detail=sandbox.name, problem=sandbox.problem))
    return sorted(found, key=lambda one: (one.problem is None, one.name))
