"""The contract between a tool and the pipeline that runs it."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel, ConfigDict

from deskhand.base.text import storable
from deskhand.protocol.effects import Effect, Preview
from deskhand.protocol.events import Event
from deskhand.protocol.messages import Attachment
from deskhand.protocol.requests import Answer, Question
from deskhand.protocol.shape import Words

if TYPE_CHECKING:
    from deskhand.agent.addresses import Addresses
    from deskhand.agent.aside import Aside
    from deskhand.agent.offers import Scope
    from deskhand.agent.output import Output
    from deskhand.agent.services import Services
    from deskhand.agent.toolbox import Toolbox
    from deskhand.guard.guard import Guard
    from deskhand.guard.policy import Policy
    from deskhand.guard.reach import Destination, Gate, Reach
    from deskhand.guard.workspace import Workspace
    from deskhand.protocol.changes import Uncovered

SUBJECT_LENGTH = 120


class ToolError(Exception):
    """Goes back to the model, so it says what to try next."""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Title:
    """A step in plain words: its verb before and after the fact and in Chinese, then what it acts on."""

    do: str
    did: str
    zh: str
    subject: str = ""

    def words(self, *, done: bool = False) -> Words:
        subject = " ".join(storable(self.subject[: 4 * SUBJECT_LENGTH]).split())
        if len(subject) > SUBJECT_LENGTH:
            subject = subject[: SUBJECT_LENGTH - 1] + "…"
        en, zh = (self.did, f"已{self.zh}") if done else (self.do, self.zh)
        return Words(en=f"{en} {subject}".strip(), zh=f"{zh} {subject}".strip())


@dataclass
class Result:
    """`facts` are remembered for later calls, and `events` are logged together with the result."""

    text: str
    failed: bool = False
    images: Sequence[Attachment] = ()
    previews: Sequence[Preview] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    events: Sequence[Event] = ()
    # For the receipt: what has left this computer for someone.
    sent: Sequence[Words] = ()


@dataclass
class ToolContext:
    """What is written to `output` is shown at once, and precedes the result's text."""

    conversation: str
    call: str
    workspace: Workspace
    environment: Mapping[str, str]
    facts: Mapping[str, str]
    output: Output
    services: Services
    toolbox: Toolbox
    answer: Answer | None
    guard: Guard
    policy: Policy
    is_trusted: Callable[[], Awaitable[bool]]
    # Unlike `ask`, this holds the call while it waits, for work that cannot start over.
    interrupt: Callable[[Question], Awaitable[Answer]]
    scope: Scope
    aside: Aside
    addresses: Addresses
    # How a call that declared `visits` reaches further hosts, given whether its address is a known one.
    visiting: Callable[[bool], Gate]
    # The types of standing event that someone else has changed since the model last heard of them.
    unheard: set[str] = field(default_factory=set)
    # Set for a confined command before it runs: its reach, and what is read-only for want of a checkpoint.
    reach: Reach | None = None
    unprotected: list[Uncovered] = field(default_factory=list)
    _resolved: dict[tuple[str, bool], Path] = field(default_factory=dict)

    def resolve(self, path: str, *, follow: bool = True) -> Path:
        """Resolved once for the call, so that `run` acts on the very path that `effects` declared."""
        if (path, follow) not in self._resolved:
            self._resolved[path, follow] = self.workspace.resolve(path, follow=follow)
        return self._resolved[path, follow]

    def ask(self, question: Question) -> Answer:
        """Parks the run. The call starts over once there is an answer, so ask before doing anything."""
        if self.answer is None:
            raise Unanswered(question)
        return self.answer


class Tool(BaseModel):
    """The class name, docstring and fields are the name, description and arguments that the model sees."""

    model_config = ConfigDict(defer_build=True, extra="forbid", coerce_numbers_to_str=True)

    # Listed tools are in every request; the rest are found by `find_tools`, also by these words.
    listed: ClassVar[bool] = False
    keywords: ClassVar[str] = ""
    # Whether its calls may run side by side although they do more than read files. It must change none.
    overlaps: ClassVar[bool] = False

    @classmethod
    def tool_name(cls) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def called(self) -> str:
        """The name that rules and the audit log know this call by. One class may serve many offers."""
        return self.tool_name()

    @abstractmethod
    def title(self, workspace: Workspace) -> Title:
        """Heads the step, and its approval."""

    async def effects(self, context: ToolContext) -> list[Effect]:
        """Everything that `run` would do. Policy judges these, and nothing else."""
        return []

    @abstractmethod
    async def run(self, context: ToolContext) -> Result: ...


def reads(path: Path) -> Effect:
    return Effect(kind="read", target=str(path))


def visits(destination: Destination, *, known: bool) -> Effect:
    if destination.private:
        return Effect(kind="connect_private", target=destination.name, lasting=True, reading=True)
    return Effect(kind="visit", target=destination.name, lasting=True, known=known)


def writes(path: Path, preview: Preview | None = None) -> Effect:
    return Effect(kind="write", target=str(path), preview=preview)
