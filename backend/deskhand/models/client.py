"""Asking a model for its next reply."""

from collections.abc import Container

from pydantic_core import from_json, to_json

from deskhand.models import failures
from deskhand.models.chat import ChatWire
from deskhand.models.connections import Connections
from deskhand.models.history import History
from deskhand.models.messages import MessagesWire
from deskhand.models.providers import Model
from deskhand.models.responses import ResponsesWire
from deskhand.models.sse import EventSplitter
from deskhand.models.wire import Json, OnText, Reply, StreamError, Wire
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.shape import WireFormat

WIRES: dict[WireFormat, type[Wire]] = {
    "chat": ChatWire,
    "responses": ResponsesWire,
    "anthropic": MessagesWire,
}


class ModelClient:
    """Serves one history. Each request is the previous one's bytes plus the turns added since."""

    def __init__(self, model: Model, connections: Connections, history: History) -> None:
        self.model = model
        self._connections = connections
        self._history = history
        self._wire = WIRES[model.provider.format](model)
        self._encoded: list[bytes] = []
        self._turns = 0

    def _request(self) -> bytes:
        messages: list[Json] = []
        if not self._encoded:
            head, messages = self._wire.head(self._history)
            self._encoded.append(to_json(head | {self._wire.field: []}).removesuffix(b"]}"))
        for turn in self._history.turns[self._turns :]:
            messages += self._wire.encode(turn)
        self._turns = len(self._history.turns)
        if messages:
            self._encoded.append(b"," * (len(self._encoded) > 1) + to_json(messages)[1:-1])
        return b"".join([*self._encoded, b"]}"])

    async def reply(self, on_text: OnText, used_ids: Container[str] = ()) -> AssistantMessage:
        """The whole reply, or a Problem: a stream that ends early is never taken for an answer."""
        reply = self._wire.reply(on_text)
        splitter = EventSplitter()
        events = 0
        async with self._connections.request(self.model, self._wire.path, self._request()) as response:
            if response.headers.get("content-type", "").startswith("application/json"):
                events += self._feed(reply, [await response.aread()])  # an error inside a 200
            else:
                async for chunk in response.aiter_bytes():
                    events += self._feed(reply, splitter.feed(chunk))
        events += self._feed(reply, splitter.finish())
        if not reply.finished:
            raise (failures.ended_early if events else failures.not_a_model)(self.model)
        if reply.cut_by:
            raise failures.cut_short(self.model, reply.cut_by)
        message = reply.message(self.model.id, used_ids)
        if not message.calls and not message.text.strip():
            raise failures.empty(self.model)
        return message

    def _feed(self, reply: Reply, events: list[bytes]) -> int:
        try:
            for data in events:
                if data and data != b"[DONE]":
                    reply.feed(from_json(data))
        except StreamError as error:
            raise failures.failed_midway(self.model, error.body) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise failures.not_a_model(self.model) from error
        return len(events)


async def list_models(model: Model, connections: Connections) -> list[str]:
    """The names of the models that this one's provider offers."""
    path = "/v1/models?limit=1000" if model.provider.format == "anthropic" else "/models"
    async with connections.request(model, path, None) as response:
        try:
            return sorted(str(entry["id"]) for entry in response.json()["data"])
        except (ValueError, LookupError, TypeError) as error:
            raise failures.not_a_model(model) from error
