"""The list of features, and the one place that puts Deskhand together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from deskhand.base.account import Installation
from deskhand.base.home import Home
from deskhand.base.logs import log_to_file
from deskhand.features import (
    compact,
    files,
    goal,
    history,
    instructions,
    local_model,
    model_library,
    questions,
    safety,
    sandbox,
    search,
    shell,
    system,
    titles,
    todo,
    undo,
    usage,
)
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
    )
)


@asynccontextmanager
async def running(home: Home, *, serving: bool) -> AsyncIterator[Runs]:
    """A backend that is `serving` also continues the runs that other processes left."""
    home.create()
    log_to_file(home)
    installation = Installation(home)
    runs = Runs(installation, FEATURES, serving=serving)
    lookout = asyncio.create_task(Lookout(runs).keep())
    try:
        yield runs
    finally:
        lookout.cancel()
        await asyncio.wait([lookout])
        await runs.close()
        installation.close()
