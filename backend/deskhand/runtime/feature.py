"""How a feature tells the core what it brings. Making a descriptor imports nothing heavy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deskhand.agent.toolbox import Toolset
from deskhand.base.account import Account
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import Event

if TYPE_CHECKING:
    from fastapi import APIRouter


@dataclass(frozen=True)
class Situation:
    """Where a run is about to start. `notes` are those that the model already has, by topic."""

    account: Account
    workspace: Workspace
    environment: Mapping[str, str]
    notes: Mapping[str, str]


@dataclass(frozen=True)
class Feature:
    """`notes` gives context for the model by topic, on a thread, at the start of each run.

    `check` proves for `deskhand doctor` that the feature works here, and says with what.
    """

    name: str
    toolset: Toolset | None = None
    events: Sequence[type[Event]] = ()
    notes: Callable[[Situation], Mapping[str, str]] | None = None
    check: Callable[[], str] | None = None
    routes: "Callable[[], APIRouter] | None" = None
