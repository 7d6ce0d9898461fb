"""Writing requests: what the wire formats share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from deskhand.models.dialect import Dialect
from deskhand.models.history import History, ToolResults, Turn, UserTurn
from deskhand.models.providers import Model
from deskhand.models.reply import Json, Reply
from deskhand.models.schemas import valid_name, valid_schema
from deskhand.models.sse import EventSplitter, LineSplitter
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.shape import WireFormat

# OpenAI's limit. The tools past it are still reached through `use_tool`.
MOST_TOOLS = 128
# Stands in for thinking that another model did: DeepSeek and Kimi refuse an empty string.
NO_THINKING = " "


class Wire(ABC):
    """Writes requests in one format."""

    format: ClassVar[WireFormat]
    path: ClassVar[str]
    # The request's field that holds the messages.
    field: ClassVar[str] = "messages"
    reply: ClassVar[type[Reply]]
    splitter: ClassVar[type[EventSplitter | LineSplitter]] = EventSplitter

    def __init__(self, model: Model, history: History) -> None:
        self.model = model
        self.history = history
        self.dialect = Dialect.of(model)
        self.needs_thinking_back = self.dialect.needs_thinking_back
        options = model.options
        self.effort = options.reasoning
        self.temperature = options.temperature if self.dialect.takes_temperature(self.effort) else None
        self.max_output = options.max_output and min(
            options.max_output, model.max_output or options.max_output
        )

    @abstractmethod
    def head(self) -> tuple[Json, list[Json]]:
        """The request without its messages, and the messages that come before the first turn."""

    @abstractmethod
    def user(self, turn: UserTurn) -> list[Json]: ...

    @abstractmethod
    def assistant(self, turn: AssistantMessage, replay: Any, signed: bool) -> list[Json]:
        """`replay` is what this model's own reply left. Its signatures hold only if `signed`."""

    @abstractmethod
    def results(self, turn: ToolResults) -> list[Json]: ...

    def has_breakpoints(self) -> bool:
        """If so, what `user` and `results` give must end in a list of blocks, for the last to be marked."""
        return False

    def will_grow(self) -> bool:
        """A title or a decision is asked for once, and writing it to a cache would cost a quarter more."""
        return bool(self.history.tools or self.history.key)

    def tools(self) -> list[Json]:
        plain = self.dialect.needs_plain_schemas or self.format == "ollama"
        return [
            {
                "name": valid_name(tool.name),
                "description": tool.description,
                "parameters": valid_schema(tool.parameters, plain=plain),
            }
            for tool in self.history.tools[:MOST_TOOLS]
        ]

    def replay_of(self, turn: Turn) -> Json:
        """Reasoning goes back only to the model that produced it."""
        own = isinstance(turn, AssistantMessage) and turn.model == self.model.id and turn.replay
        return own if isinstance(own, dict) else {}

    def encode(self, turn: Turn, signed: bool) -> list[Json]:
        if isinstance(turn, UserTurn):
            return self.user(turn)
        if isinstance(turn, ToolResults):
            return self.results(turn)
        # One name can be moved to another wire format, whose reasoning looks different.
        return self.assistant(turn, self.replay_of(turn).get(self.format), signed)


def given(**fields: object) -> Json:
    """Leaves out what is not set, since models differ in which parameters they refuse."""
    return {name: value for name, value in fields.items() if value is not None}
