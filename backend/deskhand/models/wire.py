"""What the three wire formats share."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic_core import from_json, to_json

from deskhand.models.history import History, ToolResults, Turn, UserTurn
from deskhand.models.providers import Model
from deskhand.protocol.events import AssistantMessage, Stream
from deskhand.protocol.messages import ToolCall, Usage

Json = dict[str, Any]
OnText = Callable[[Stream, str], None]


class StreamError(Exception):
    """An error that the provider sent inside a successful response."""

    def __init__(self, body: object) -> None:
        self.body = body


@dataclass
class CallDraft:
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)

    def add_arguments(self, piece: object) -> None:
        """Some servers send an object where the format asks for its JSON text."""
        if piece:
            self.arguments.append(piece if isinstance(piece, str) else to_json(piece).decode())


class Reply(ABC):
    """Collects a reply from the events of its stream."""

    def __init__(self, on_text: OnText) -> None:
        self._on_text = on_text
        self.text: list[str] = []
        self.thinking: list[str] = []
        self.calls: list[CallDraft] = []
        self.usage: Usage | None = None
        self.finished = False
        # Why the provider ended the reply early, if it did.
        self.cut_by: str | None = None

    @abstractmethod
    def feed(self, event: Json) -> None: ...

    @abstractmethod
    def replay(self) -> Any:
        """The reasoning that this model wants back, or None."""

    def write(self, text: str) -> None:
        self.text.append(text)
        self._on_text("text", text)

    def think(self, text: str) -> None:
        self.thinking.append(text)
        self._on_text("thinking", text)

    def message(self, model: str, used_ids: Container[str]) -> AssistantMessage:
        """Gives each call an id that is new to the conversation and that every provider accepts."""
        calls: list[ToolCall] = []
        for draft in self.calls:
            id = draft.id
            if (
                not re.fullmatch(r"[\w-]{1,40}", id, re.ASCII)
                or id in used_ids
                or id in (c.id for c in calls)
            ):
                id = f"call_{os.urandom(8).hex()}"
            calls.append(ToolCall(id=id, name=draft.name, arguments="".join(draft.arguments)))
        return AssistantMessage(
            model=model,
            text="".join(self.text),
            thinking="".join(self.thinking),
            calls=calls,
            usage=self.usage,
            replay=self.replay(),
        )


class Wire(ABC):
    """Writes requests in one format."""

    path: ClassVar[str]
    # The request's field that holds the messages.
    field: ClassVar[str]
    reply: ClassVar[type[Reply]]

    def __init__(self, model: Model) -> None:
        self.model = model

    @abstractmethod
    def head(self, history: History) -> tuple[Json, list[Json]]:
        """The request without its messages, and the messages that come before the first turn."""

    @abstractmethod
    def user(self, turn: UserTurn) -> list[Json]: ...

    @abstractmethod
    def assistant(self, turn: AssistantMessage, replay: Any) -> list[Json]: ...

    @abstractmethod
    def results(self, turn: ToolResults) -> list[Json]: ...

    def encode(self, turn: Turn) -> list[Json]:
        if isinstance(turn, UserTurn):
            return self.user(turn)
        if isinstance(turn, ToolResults):
            return self.results(turn)
        # One name can be moved to another wire format, whose reasoning looks different.
        replay = turn.replay if turn.model == self.model.id else None
        return self.assistant(
            turn, replay.get(self.model.provider.format) if isinstance(replay, dict) else None
        )


def valid_name(call: ToolCall) -> str:
    """Providers refuse a history that holds a name which they would not accept as a tool's."""
    return re.sub(r"[^\w-]", "_", call.name, flags=re.ASCII)[:64] or "unnamed"


def valid_arguments(call: ToolCall) -> str:
    """Likewise for malformed arguments. The call's result tells the model what it wrote."""
    try:
        return call.arguments if isinstance(from_json(call.arguments, allow_inf_nan=False), dict) else "{}"
    except ValueError:
        return "{}"
