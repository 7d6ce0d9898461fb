"""What the loop needs in order to work on a conversation."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from deskhand.agent.aside import Aside
from deskhand.agent.log import Log
from deskhand.agent.services import Services
from deskhand.agent.toolbox import Toolbox
from deskhand.guard.guard import Guard
from deskhand.models.roles import Roles
from deskhand.protocol.events import Event, Notice
from deskhand.protocol.shape import Words

COMPACT_AT = 0.8

OnAnswer = Callable[["Run"], Awaitable[Sequence[Event]]]


@dataclass
class Run:
    """`opinions` holds the second opinions on commands: an objection, or None."""

    log: Log
    models: Roles
    guard: Guard
    environment: Mapping[str, str]
    toolbox: Toolbox
    services: Services
    on_answer: Sequence[OnAnswer] = ()
    opinions: dict[str, str | None] = field(default_factory=dict)

    @property
    def aside(self) -> Aside:
        return Aside(self.models, self.log.append)

    async def notice(self, en: str, zh: str) -> None:
        """Once in a run."""
        if en not in self.log.state.noticed:
            await self.log.append(Notice(text=Words(en=en, zh=zh)))

    def threshold(self, window: int) -> int:
        return int(COMPACT_AT * window)
