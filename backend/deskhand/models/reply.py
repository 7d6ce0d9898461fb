"""Collecting a reply from its stream: what the wire formats share."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from deskhand.models.markup import ThinkTags, split_calls, split_unopened_thinking
from deskhand.protocol.events import Stream
from deskhand.protocol.messages import ToolCall, Usage

Json = dict[str, Any]
OnText = Callable[[Stream, str], None]


class StreamError(Exception):
    """An error that the provider sent inside a successful response."""

    def __init__(self, body: object) -> None:
        self.body = body


@dataclass
class CallDraft:
    """`extra` is what the provider attached to the call and wants back with it."""

    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: Any = None

    def add_arguments(self, piece: object) -> None:
        """Some servers send an object where the format asks for its JSON text."""
        if piece:
            self.arguments.append(piece if isinstance(piece, str) else to_json(piece).decode())


class Reply(ABC):
    def __init__(self, on_text: OnText) -> None:
        self._on_text = on_text
        self.tags = ThinkTags(self.write, self.think)
        self.text: list[str] = []
        self.thinking: list[str] = []
        self.calls: list[CallDraft] = []
        self.usage: Usage | None = None
        self.finished = False
        # Why the provider ended the reply early, if it did.
        self.cut_by: str | None = None
        self.new_ids: dict[str, str] = {}

    @abstractmethod
    def feed(self, event: Json) -> None:
        """Takes an event of the stream, or a whole answer from a server that did not stream."""

    @abstractmethod
    def replay(self) -> Any:
        """The reasoning that this model wants back, or None."""

    def paused(self) -> Json | None:
        """The message to send back, if the provider asks for another request to go on with this reply."""
        return None

    def write(self, text: str) -> None:
        self.text.append(text)
        self._on_text("text", text)

    def think(self, text: str) -> None:
        self.thinking.append(text)
        self._on_text("thinking", text)

    def add_call(self, id: str | None, name: str | None, arguments: object) -> None:
        self.calls.append(CallDraft(id or "", name or ""))
        self.calls[-1].add_arguments(arguments)

    def read_markup(self, tools: Container[str]) -> None:
        """Takes out of the finished text what the server should have parsed."""
        text = "".join(self.text)
        if not self.thinking:
            thinking, text = split_unopened_thinking(text)
            self.thinking = [thinking]
        if not self.calls:
            text, calls = split_calls(text, tools)
            for name, arguments in calls:
                self.add_call(None, name, arguments)
        self.text = [text]

    def settled_calls(self, names: dict[str, str], used_ids: Container[str]) -> list[ToolCall]:
        """Gives each call an id that is new to the conversation and that every provider accepts."""
        calls: dict[str, ToolCall] = {}
        for draft in self.calls:
            id = draft.id
            if not re.fullmatch(r"[\w-]{1,40}", id, re.ASCII) or id in used_ids or id in calls:
                id = f"call_{os.urandom(8).hex()}"
            self.new_ids.setdefault(draft.id, id)
            name = names.get(draft.name, draft.name)
            calls[id] = ToolCall(id=id, name=name, arguments="".join(draft.arguments))
        return list(calls.values())
