"""What clients ask for and get back."""

from typing import Literal

from pydantic import Base64Bytes, Field

from deskhand.protocol.requests import Request
from deskhand.protocol.shape import Mode, Shape, Words
from deskhand.protocol.spending import Limit

Status = Literal["running", "waiting", "interrupted", "done", "failed", "stopped"]


class Upload(Shape):
    name: str
    data: Base64Bytes


class RunRequest(Shape):
    """What is left out comes from the settings, except that a conversation keeps its model.

    `environment` stands in for the backend's own variables during this run, and is never stored.
    """

    prompt: str
    conversation: str | None = None
    project: str | None = None
    workspace: str | None = None
    mode: Mode | None = None
    model: str | None = None
    max_steps: int | None = Field(default=None, ge=1)
    budget: Limit | None = None
    attachments: list[Upload] = Field(default_factory=list)
    uploads: list[str] = Field(default_factory=list)
    origin: Literal["app", "cli", "api"] = "api"
    environment: dict[str, str] | None = None


class ResumeRequest(Shape):
    mode: Mode | None = None
    model: str | None = None
    environment: dict[str, str] | None = None


class TypedMessage(Shape):
    """For a run that is under way: given to the model at its next step or, if `later`, once it is done."""

    text: str = Field(min_length=1)
    later: bool = False


class SlashCommandInfo(Shape):
    """A prompt that starts with `/name` is this command."""

    name: str
    argument: Words
    help: Words


class ModeChoice(Shape):
    mode: Mode


class RunHandle(Shape):
    """Follow the conversation's events after number `after` to see the run."""

    conversation: str
    after: int


class Conversation(Shape):
    """`interrupted` means that there is work left and no process doing it."""

    id: str
    title: str
    workspace: str
    status: Status
    created_at: float
    updated_at: float
    project: str | None = None
    pinned: bool = False
    archived: bool = False


class PendingRequest(Shape):
    id: str
    conversation: str
    number: int
    at: float
    request: Request
    held: bool


class Failure(Shape):
    """The body of every refusal: one sentence with the cause and the fix."""

    problem: Words


class Folder(Shape):
    path: str
    parent: str | None
    folders: list[str]
