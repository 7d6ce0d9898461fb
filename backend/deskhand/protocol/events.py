"""The events of a conversation's log."""

from typing import Literal

from pydantic import Field, JsonValue

from deskhand.protocol.effects import Preview
from deskhand.protocol.messages import Attachment, ToolCall, ToolSpec, Usage
from deskhand.protocol.requests import Answer, Request
from deskhand.protocol.shape import Mode, Shape, Words
from deskhand.protocol.spending import Limit, Purpose

Ending = Literal["done", "failed", "stopped"]
Outcome = Literal["ok", "error", "denied", "stopped", "unknown"]


class Event(Shape):
    """The log fills in `conversation`, `number` (from 1, without gaps) and `at` (Unix time)."""

    type: str
    version: int = 1
    conversation: str = ""
    number: int = 0
    at: float = 0


class Prefix(Event):
    """The system prompt and tool list that every later request starts with."""

    type: Literal["prefix"] = "prefix"
    system: str
    tools: list[ToolSpec]


class RunStarted(Event):
    """`budget` takes the place of the settings' limit for a run. A run with a `parent` spends that run's."""

    type: Literal["run_started"] = "run_started"
    run: str
    origin: str
    mode: Mode
    model: str
    max_steps: int
    agent: str = "default"
    budget: Limit | None = None
    parent: str | None = None


class RunResumed(Event):
    """A run that had failed or was stopped goes on, perhaps with another model."""

    type: Literal["run_resumed"] = "run_resumed"
    model: str


class ModeChanged(Event):
    """The mode of the run that is under way."""

    type: Literal["mode_changed"] = "mode_changed"
    mode: Mode


class RunEnded(Event):
    """If `followed`, a message that was queued for afterwards starts the next run at once."""

    type: Literal["run_ended"] = "run_ended"
    status: Ending
    problem: Words | None = None
    followed: bool = False


class Titled(Event):
    """A title that the user has `chosen` is replaced only by another such."""

    type: Literal["titled"] = "titled"
    title: str
    chosen: bool = False


class Notice(Event):
    """Something that the user should know, and the model need not."""

    type: Literal["notice"] = "notice"
    text: Words


class ModelDelayed(Event):
    """`reason` says what is being waited for. In `seconds`, `next` is asked: `model` again, or a fallback."""

    type: Literal["model_delayed"] = "model_delayed"
    model: str
    reason: Words
    seconds: float
    next: str


class ModelUsed(Event):
    """A request that was paid for and left no reply in the conversation."""

    type: Literal["model_used"] = "model_used"
    model: str
    purpose: Purpose
    usage: Usage
    cost: float | None


class Note(Event):
    """Context for the model, such as the date or AGENTS.md. It supersedes the last note on its topic.

    Only a `lasting` one outlives a summary of the turns around it.
    """

    type: Literal["note"] = "note"
    topic: str
    text: str
    lasting: bool = True


class MessageQueued(Event):
    """A message typed during a run. A `user_message` that names its number hands it to the model.

    That happens at the next step or, for `later`, once the run is done.
    """

    type: Literal["message_queued"] = "message_queued"
    text: str
    note: str = ""
    later: bool = False


class MessageWithdrawn(Event):
    type: Literal["message_withdrawn"] = "message_withdrawn"
    queued: int


class UserMessage(Event):
    """Its `note` is for the model only, such as the skill that it names."""

    type: Literal["user_message"] = "user_message"
    text: str
    note: str = ""
    attachments: list[Attachment] = Field(default_factory=list)
    queued: int | None = None


class AssistantMessage(Event):
    """One reply of the model. `cut` marks one that was interrupted, which is never an answer.

    `replay` is the provider's opaque reasoning, which only the same `model` gets back. `estimated` marks
    a `usage` that the provider did not report. `context` is the size in tokens of the conversation with this
    reply, and `window` the size that the model takes.
    """

    type: Literal["assistant_message"] = "assistant_message"
    model: str
    text: str = ""
    thinking: str = ""
    calls: list[ToolCall] = Field(default_factory=list)
    usage: Usage | None = None
    cost: float | None = None
    estimated: bool = False
    context: int = 0
    window: int = 0
    cut: bool = False
    replay: JsonValue = None


class ToolRequested(Event):
    """A call that the model did not make and is not told of. It passes the pipeline like any other."""

    type: Literal["tool_requested"] = "tool_requested"
    call: ToolCall
    by: Words | None = None


class ToolStarted(Event):
    """Logged before a call can change anything. Calls that only read have no start.

    `final` names what this call may do that cannot be undone.
    """

    type: Literal["tool_started"] = "tool_started"
    call: str
    title: Words
    previews: list[Preview] = Field(default_factory=list)
    final: list[Words] = Field(default_factory=list)


class ToolFinished(Event):
    """`text` is what the model gets; `output_file` names the whole of an output that was shortened."""

    type: Literal["tool_finished"] = "tool_finished"
    call: str
    outcome: Outcome
    title: Words
    text: str
    output_file: str | None = None
    images: list[Attachment] = Field(default_factory=list)
    previews: list[Preview] = Field(default_factory=list)
    seconds: float = 0
    facts: dict[str, str] = Field(default_factory=dict)
    sent: list[Words] = Field(default_factory=list)


class RequestOpened(Event):
    """The run waits until this is answered, or until the run ends. If `held`, a command waits with it."""

    type: Literal["request_opened"] = "request_opened"
    id: str
    request: Request
    held: bool = False


class RequestAnswered(Event):
    type: Literal["request_answered"] = "request_answered"
    id: str
    answer: Answer
    by: str = ""


Stream = Literal["text", "thinking", "output"]


class Delta(Shape):
    """More of a reply, or of a call's output, that is still being written. Not part of the log.

    With `replace`, it stands for everything streamed so far. The next `assistant_message` ends the
    text and thinking streams, and a call's `tool_finished` ends its output.
    """

    type: Literal["delta"] = "delta"
    conversation: str
    stream: Stream
    call: str | None = None
    text: str
    replace: bool = False
