"""The list of features, and the one place that puts Deskhand together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.logs import log_to_file
from deskhand.features import (
    backups,
    browser,
    compact,
    desktop,
    files,
    git,
    github,
    goal,
    history,
    history_search,
    instructions,
    local_model,
    mcp,
    model_library,
    plugins,
    previews,
    projects,
    questions,
    safety,
    sandbox,
    search,
    settings,
    shell,
    skills,
    system,
    terminal,
    titles,
    todo,
    undo,
    uploads,
    usage,
    web,
    workbench,
)
from deskhand.runtime.holdings import Tasks
from deskhand.runtime.lookout import Lookout
from deskhand.runtime.runs import Runs

FEATURES = tuple(
    feature.FEATURE
    for feature in (
        files,
        search,
        shell,
        todo,
        questions,
        system,
        safety,
        instructions,
        sandbox,
        undo,
        history,
        compact,
        goal,
        titles,
        usage,
        model_library,
        local_model,
        projects,
        history_search,
        workbench,
        previews,
        terminal,
        uploads,
        git,
        browser,
        web,
        backups,
        desktop,
        mcp,
        github,
        skills,
        plugins,
        settings,
    )
)


@asynccontextmanager
async def running(home: Home, *, serving: bool) -> AsyncIterator[Runs]:
    """A backend that is `serving` also continues the runs that other processes left."""
    home.create()
    log_to_file(home)
    installation = Installation(home)
    runs = Runs(installation, FEATURES, serving=serving)
    tasks = Tasks()
    tasks.spawn(Lookout(runs).keep())
    for feature in FEATURES if serving else ():
        tasks.spawn(runs.health.keep_running(feature, runs))
    try:
        yield runs
    finally:
        await tasks.finish(cancel=True)
        await runs.close()
        installation.close()
