"""What travels on the WebSocket besides events and deltas: one JSON object a frame."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from deskhand.protocol.requests import Answer
from deskhand.protocol.resources import Conversation, RunHandle, RunRequest, TypedMessage
from deskhand.protocol.shape import Shape, Words


class SocketCommand(Shape):
    """Every command gets one `reply` with the same `id`."""

    id: int = 0


class Subscribe(SocketCommand):
    """Receive the events after number `after`, then what is streaming now, then whatever follows."""

    type: Literal["subscribe"]
    conversation: str
    after: int = Field(default=0, ge=0, lt=2**31)


class Unsubscribe(SocketCommand):
    type: Literal["unsubscribe"]
    conversation: str


class Send(SocketCommand, RunRequest):
    type: Literal["send"]


class Steer(SocketCommand, TypedMessage):
    type: Literal["steer"]
    conversation: str


class Stop(SocketCommand):
    type: Literal["stop"]
    conversation: str


class AnswerRequest(SocketCommand):
    type: Literal["answer"]
    request: str
    answer: Answer


class LiveOpen(SocketCommand):
    """Start a live view. Its frames carry `key`. The `live_` commands get no reply."""

    type: Literal["live_open"]
    key: str = Field(max_length=100)
    view: str = Field(max_length=100)
    parameters: dict[str, JsonValue] = Field(default_factory=dict)


class LiveInput(SocketCommand):
    type: Literal["live_input"]
    key: str
    data: JsonValue


class LiveClose(SocketCommand):
    type: Literal["live_close"]
    key: str


ClientFrame = Annotated[
    Subscribe | Unsubscribe | Send | Steer | Stop | AnswerRequest | LiveOpen | LiveInput | LiveClose,
    Field(discriminator="type"),
]


class Reply(Shape):
    type: Literal["reply"] = "reply"
    id: int
    problem: Words | None = None
    run: RunHandle | None = None


class ConversationChanged(Shape):
    """Sent to all of the owner's sockets when a conversation appears or its status changes."""

    type: Literal["conversation_changed"] = "conversation_changed"
    summary: Conversation


class ConversationRemoved(Shape):
    type: Literal["conversation_removed"] = "conversation_removed"
    id: str


class LiveData(Shape):
    type: Literal["live_data"] = "live_data"
    key: str
    data: JsonValue


class LiveEnded(Shape):
    type: Literal["live_ended"] = "live_ended"
    key: str
    problem: Words | None = None
