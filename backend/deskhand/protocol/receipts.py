"""What a run did, worked out from its events and never from the model's words."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.changes import ChangedFile, Uncovered
from deskhand.protocol.events import Event
from deskhand.protocol.messages import Usage
from deskhand.protocol.shape import Shape, Words


class HostContacted(Event):
    """A call's first connection to a host, or the refusal of it."""

    type: Literal["host_contacted"] = "host_contacted"
    call: str
    host: str
    allowed: bool


class Source(Shape):
    url: str
    title: str


class SourceRead(Event):
    """A page that the model was given. `url` is where its redirects ended."""

    type: Literal["source_read"] = "source_read"
    call: str
    url: str
    title: str


class RanCommand(Shape):
    """`exit_code` is None for one that was ended or is still running."""

    text: str
    exit_code: int | None
    confined: bool


class Decided(Shape):
    title: Words
    approved: bool


class Receipt(Event):
    """Logged as a run ends; a run that is resumed gets another, which replaces it.

    `files`, `commands` and `sources` hold at most 200 each, and the counts are whole. `sent` is what left
    this computer for someone. `final` is what cannot be undone. `cost` is in US dollars, and None for an
    unpriced model.
    """

    type: Literal["receipt"] = "receipt"
    run: str
    files: list[ChangedFile]
    created: int
    modified: int
    deleted: int
    skipped: list[Uncovered]
    commands: list[RanCommand]
    command_count: int
    hosts: list[str]
    refused_hosts: list[str]
    sources: list[Source] = Field(default_factory=list)
    sent: list[Words]
    approvals: list[Decided]
    final: list[Words]
    seconds: float
    steps: int
    usage: Usage
    cost: float | None
