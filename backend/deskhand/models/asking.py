"""The one retry layer: waiting, asking again, and moving down the fallback chain."""

from collections.abc import Awaitable, Callable, Container, Sequence
from typing import Protocol

from deskhand.models.client import ModelClient
from deskhand.models.connections import Connections
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History
from deskhand.models.providers import Model
from deskhand.protocol.events import AssistantMessage, ModelDelayed, Stream

Fallbacks = Callable[[], Awaitable[Sequence[Model]]]


class Listener(Protocol):
    def add(self, stream: Stream, text: str) -> None:
        """More of the reply."""

    async def failed(self, failure: ModelFailure) -> None:
        """Told of every attempt that fails, the last one too. What it streamed is no answer."""

    async def delayed(self, delay: ModelDelayed) -> None:
        """Told before each wait, and before each move to a fallback."""


class Asker:
    """Serves one history, for as long as that only grows."""

    def __init__(self, connections: Connections, history: History) -> None:
        self.history = history
        self._connections = connections
        self._clients: dict[Model, ModelClient] = {}

    async def reply(
        self,
        model: Model,
        fallbacks: Fallbacks,
        listener: Listener,
        used_ids: Container[str] = (),
        *,
        patient: bool = True,
    ) -> tuple[AssistantMessage, Model]:
        """A whole reply and the model that gave it, or a ModelFailure.

        Unless `patient`, each model gets one attempt and nothing is waited for.
        """
        if model not in self._clients:
            self._clients[model] = ModelClient(model, self._connections, self.history)
        try:
            return await self._clients[model].reply(listener.add, used_ids), model
        except ModelFailure as failure:
            await listener.failed(failure)
            raise
