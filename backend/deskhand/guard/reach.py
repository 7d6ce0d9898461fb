"""What policy lets one command touch. A sandbox enforces it, and decides nothing."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from deskhand.guard.workspace import Workspace


@dataclass(frozen=True)
class Destination:
    """`host` is lower case, without brackets. `private` unless it leads to public addresses only."""

    host: str
    port: int
    private: bool

    @property
    def name(self) -> str:
        """What is approved: a public host as a whole, anything else port by port."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.private else host


@dataclass(frozen=True)
class Gate:
    """`permitted` says whether a destination is allowed already (True), refused (False) or would ask (None).
    `ask` settles those that would: one card for all that are passed together, while the call waits.
    It refuses when nobody can be asked. `note` logs what came of a destination.
    """

    permitted: Callable[[Destination], Awaitable[bool | None]]
    ask: Callable[[Sequence[Destination]], Awaitable[bool]]
    note: Callable[[Destination, bool], Awaitable[None]]


@dataclass(frozen=True)
class Reach:
    """`write` holds the workspace unless the mode is plan. Inside `read` and `write`, `frozen` is read-only
    and `hidden` is out of sight; Deskhand's home is hidden too, except the workspace and its `files`.

    `permitted`, `ask` and `note` are as a `Gate`'s.
    """

    workspace: Workspace
    read: Sequence[Path]
    write: Sequence[Path]
    frozen: Sequence[Path]
    hidden: Sequence[Path]
    permitted: Callable[[Destination], Awaitable[bool | None]]
    ask: Callable[[Sequence[Destination]], Awaitable[bool]]
    note: Callable[[Destination, bool], Awaitable[None]]
