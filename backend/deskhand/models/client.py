"""Asking a model for its next reply."""

import re
from collections.abc import Container
from itertools import islice

from pydantic_core import from_json

from deskhand.models import failures
from deskhand.models.body import Body
from deskhand.models.chat import ChatWire
from deskhand.models.connections import Connections
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History
from deskhand.models.messages import MessagesWire
from deskhand.models.ollama import OllamaWire
from deskhand.models.providers import Model
from deskhand.models.reply import Json, OnText, Reply, StreamError
from deskhand.models.responses import ResponsesWire
from deskhand.models.schemas import valid_name
from deskhand.models.wire import given
from deskhand.protocol.events import AssistantMessage

WIRES = {wire.format: wire for wire in (ChatWire, ResponsesWire, MessagesWire, OllamaWire)}
BAD_SIGNATURE = re.compile(r"signature|thinking.*cannot be modified|encrypted.content", re.IGNORECASE)
# In a reply's `replay`: the signed reasoning before it was left out, so its own holds only without that.
STRIPPED = "stripped"
MOST_PAUSES = 8


class ModelClient:
    """Serves one history. Each request is the previous one's bytes plus the turns added since."""

    def __init__(self, model: Model, connections: Connections, history: History) -> None:
        self.model = model
        self._connections = connections
        self._history = history
        self._wire = WIRES[model.provider.format](model, history)
        self._body: Body | None = None
        self._names: dict[str, str] = {}
        self._unsigned = 0
        self._just_stripped = False

    async def reply(self, on_text: OnText, used_ids: Container[str] = ()) -> AssistantMessage:
        """The whole reply, or a ModelFailure: a stream that ends early is never taken for an answer."""
        while True:
            reply = self._wire.reply(on_text)
            try:
                await self._collect(reply)
                return self._message(reply, used_ids)
            except ModelFailure as failure:
                failure.usage = reply.usage
                failure.unshown = "".join(piece for call in reply.calls for piece in call.arguments)
                if reply.text or reply.thinking or not self._adapt(failure):
                    raise

    def _request(self, paused: Json | None) -> bytes:
        if self._body is None:
            history = self._history
            stripped = (n for n, turn in enumerate(history.turns) if STRIPPED in self._wire.replay_of(turn))
            self._unsigned = max(self._unsigned, history.rebased, *stripped)
            self._names = {valid_name(tool.name): tool.name for tool in history.tools}
            self._body = Body(self._wire, self._unsigned)
        return self._body.request(paused)

    def _adapt(self, failure: ModelFailure) -> bool:
        """Changes what a refusal objects to, and says whether there was anything to change."""
        if failure.status not in (400, None):
            return False
        turns = self._history.turns
        signed = map(self._wire.replay_of, islice(turns, self._unsigned, None))
        if BAD_SIGNATURE.search(failure.said) and any(signed):
            self._unsigned, self._just_stripped = len(turns), True
        elif "/v1/responses" in failure.said and self._wire.format == "chat":  # GPT-5.4 on, with tools
            self._wire = ResponsesWire(self.model, self._history)
        elif "reasoning_content' is unsupported" in failure.said and self._wire.needs_thinking_back:
            self._wire.needs_thinking_back = False  # Groq serves such models by other rules
        else:
            return False
        self._body = None
        return True

    async def _collect(self, reply: Reply) -> None:
        paused = None
        for _ in range(MOST_PAUSES):
            await self._stream(reply, self._request(paused))
            if reply.cut_by:
                raise failures.cut_short(self.model, reply.cut_by)
            if not (paused := reply.paused()):
                return
        raise failures.cut_short(self.model, "pause_turn")

    async def _stream(self, reply: Reply, request: bytes) -> None:
        splitter, events, reply.finished = self._wire.splitter(), 0, False
        try:
            async with self._connections.request(self.model, self._wire.path, request) as response:
                async for chunk in response.aiter_bytes():
                    events += self._feed(reply, splitter.feed(chunk))
            events += self._feed(reply, splitter.finish())
        except ModelFailure:
            if not reply.finished:  # otherwise only the usage was still to come
                raise
        reply.tags.flush()
        if not reply.finished:
            raise (failures.ended_early if events else failures.not_a_model)(self.model)

    def _feed(self, reply: Reply, events: list[bytes]) -> int:
        try:
            for data in events:
                if data and data != b"[DONE]":
                    event = from_json(data)
                    reply.feed(event[0] if type(event) is list else event)  # as Gemini wraps its errors
        except StreamError as error:
            reply.finished = False
            raise failures.failed_midway(self.model, error.body) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            reply.finished = False
            raise failures.not_a_model(self.model) from error
        return len(events)

    def _message(self, reply: Reply, used_ids: Container[str]) -> AssistantMessage:
        if self._wire.dialect.writes_calls_as_text and self._wire.format in ("chat", "ollama"):
            reply.read_markup(self._names)
        text, calls = "".join(reply.text), reply.settled_calls(self._names, used_ids)
        if not calls and not text.strip():
            raise failures.empty(self.model)
        replay = given(**{self._wire.format: reply.replay(), STRIPPED: self._just_stripped or None})
        self._just_stripped = False
        return AssistantMessage(
            model=self.model.id,
            text=text,
            thinking="".join(reply.thinking),
            calls=calls,
            usage=reply.usage,
            replay=replay or None,
        )
