"""What clients ask for and get back."""

from typing import Literal

from pydantic import Base64Bytes, Field

from deskhand.protocol.requests import Request
from deskhand.protocol.shape import Mode, Shape, WireFormat, Words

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
    workspace: str | None = None
    mode: Mode | None = None
    model: str | None = None
    max_steps: int | None = Field(default=None, ge=1)
    attachments: list[Upload] = Field(default_factory=list)
    origin: Literal["app", "cli", "api"] = "api"
    environment: dict[str, str] | None = None


class ResumeRequest(Shape):
    mode: Mode | None = None
    model: str | None = None
    environment: dict[str, str] | None = None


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


class ProviderInfo(Shape):
    """`key` says where the key comes from. The key itself never leaves the backend."""

    id: str
    base_url: str
    format: WireFormat
    key: Literal["environment", "stored", "none"]


class Setup(Shape):
    """`ready` is false until there is a model to run on; `problem` then says what is missing."""

    version: str
    ready: bool
    problem: Words | None
    model: str | None
    mode: Mode
    providers: list[ProviderInfo]


class ModelChoice(Shape):
    """A model to test or to make the default. What is left out keeps its saved or built-in value."""

    provider: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")
    model: str = ""
    base_url: str | None = None
    format: WireFormat | None = None
    key: str | None = None


class Folder(Shape):
    path: str
    parent: str | None
    folders: list[str]
