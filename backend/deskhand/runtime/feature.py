"""How a feature tells the core what it brings. Making a descriptor imports nothing heavy."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue
from sqlalchemy import Connection

from deskhand.agent.aside import Aside
from deskhand.agent.offers import Scope
from deskhand.agent.run import OnAnswer
from deskhand.agent.state import State
from deskhand.agent.toolbox import Toolset
from deskhand.base.account import Account
from deskhand.base.settings import Settings
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import Event
from deskhand.protocol.resources import Conversation, RunRequest

if TYPE_CHECKING:
    from fastapi import APIRouter

    from deskhand.runtime.runs import Runs


@dataclass(frozen=True)
class Situation:
    """Where a run is about to start. `notes` are those that the model already has, by topic."""

    account: Account
    workspace: Workspace
    environment: Mapping[str, str]
    notes: Mapping[str, str]
    scope: Scope
    message: str


@dataclass(frozen=True)
class Meaning:
    """What a prompt comes to: events for the log, and a message for the model unless that is None.

    The `note` is part of the message: it is queued, withdrawn, rewound and deleted with it.
    """

    events: Sequence[Event] = ()
    message: str | None = None
    note: str = ""


@dataclass(frozen=True)
class Placement:
    """A request with its project's id, folder and defaults filled in.

    `notes` is given those that the model already has, and adds the project's.
    """

    request: RunRequest
    notes: Callable[[Mapping[str, str]], Mapping[str, str]] = lambda known: {}


@dataclass(frozen=True)
class SlashCommand:
    """`argument` and `help` are in English and Chinese. `meaning` takes what follows the name."""

    name: str
    argument: tuple[str, str]
    help: tuple[str, str]
    meaning: Callable[[str], Awaitable[Meaning]]


@dataclass(frozen=True)
class Viewer:
    """Whoever opened a live view, and what they send into it. Closing the view cancels its generator."""

    runs: "Runs"
    account: Account
    parameters: Mapping[str, JsonValue]
    inputs: AsyncIterator[JsonValue]


@dataclass(frozen=True)
class Routes:
    """They are loaded by the first request whose path has one of `segments`, which spaces separate."""

    load: "Callable[[], APIRouter]"
    segments: str


@dataclass(frozen=True)
class Feature:
    """`notes` gives context for the model by topic, on a thread, at the start of each run.

    `check` proves for `deskhand doctor` that the feature works here, and says with what.
    `on_answer` is asked before a run ends as done, and again after whatever events it gives; a `nudge` among
    them makes the model go on. `afterwards` follows such a run in a backend that is serving, and holds up
    nothing. `background` runs for as long as such a backend does. `purge` removes what the feature made from
    a conversation's events of these numbers, or from all of it, in the transaction that deletes them.
    `place` sees each request first, with its conversation unless that is new, and may refuse it.
    `find_commands` gives those that depend on the user and the folder, at once and from what is known.
    `extensions` gives the features that a user has added, for their notes, commands and hooks.
    """

    name: str
    toolset: Toolset | None = None
    events: Sequence[type[Event]] = ()
    notes: Callable[[Situation], Mapping[str, str]] | None = None
    check: Callable[[], str] | None = None
    commands: Sequence[SlashCommand] = ()
    find_commands: Callable[[Scope], Awaitable[Sequence[SlashCommand]]] | None = None
    on_answer: OnAnswer | None = None
    afterwards: Callable[[State, Settings, Aside], Awaitable[Sequence[Event]]] | None = None
    background: "Callable[[Runs], Awaitable[None]] | None" = None
    purge: Callable[[Connection, str, Collection[int] | None], None] | None = None
    place: "Callable[[Runs, Account, RunRequest, Conversation | None], Awaitable[Placement]] | None" = None
    live: Mapping[str, Callable[[Viewer], AsyncGenerator[Any]]] = field(default_factory=dict)
    routes: Routes | None = None
    extensions: "Callable[[Scope], Awaitable[Sequence[Feature]]] | None" = None


async def extended(features: Sequence[Feature], scope: Scope) -> list[Feature]:
    found = list(features)
    for feature in features:
        try:
            found += await feature.extensions(scope) if feature.extensions else ()
        except Exception:
            logging.getLogger(__name__).exception("The extensions of %s failed", feature.name)
    return found


def purge(
    features: Sequence[Feature], connection: Connection, conversation: str, numbers: Collection[int] | None
) -> None:
    for feature in features:
        if feature.purge:
            feature.purge(connection, conversation, numbers)
