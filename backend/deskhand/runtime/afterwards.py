"""What features add to a conversation once a run is done, such as its title."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from deskhand.agent.aside import Aside
from deskhand.agent.conversations import Conversations
from deskhand.agent.offers import Scope
from deskhand.agent.run import Run
from deskhand.protocol.events import Titled
from deskhand.runtime.feature import Feature, extended


async def follow_up(run: Run, features: Sequence[Feature], record: Callable[..., Awaitable[None]]) -> None:
    account, aside = run.guard.account, Aside(run.models, record)
    scope = Scope(account, run.log.workspace.path, run.environment, run.services)
    for feature in await extended(features, scope):
        try:
            if feature.afterwards and (
                events := await feature.afterwards(run.log.state, account.installation.settings.read(), aside)
            ):
                # The user may have renamed it while a title was being written.
                if await Conversations(account).is_renamed(run.log.conversation):
                    events = [event for event in events if not isinstance(event, Titled)]
                await record(*events)
        except Exception as error:
            logging.getLogger(__name__).warning("After a run, %s failed: %r", feature.name, error)
