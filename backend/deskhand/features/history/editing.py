"""Taking a conversation's log in order to change its past."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from deskhand.agent.log import Log
from deskhand.features.history.outline import Outline
from deskhand.runtime.runs import Runs


@asynccontextmanager
async def editing(runs: Runs, seen: Outline) -> AsyncIterator[tuple[Log, Outline]]:
    """Closes a run that waits or was interrupted, and refuses while one is at work."""
    account, id = seen.account, seen.conversation.id
    if seen.conversation.status in ("waiting", "interrupted"):
        await runs.stop(account, id)
    async with runs.holding(account, id) as log:
        yield log, await seen.current(log)
