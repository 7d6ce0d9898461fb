"""The checkpoints of one user."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deskhand.base.account import Account
from deskhand.protocol.changes import FilesChanged, Uncovered


@dataclass(frozen=True)
class StepId:
    conversation: str
    run: str
    call: str


@dataclass
class Survey:
    """What a look through the folders found, at any depth."""

    repositories: list[Path] = field(default_factory=list)
    credentials: list[Path] = field(default_factory=list)
    unprotected: list[Uncovered] = field(default_factory=list)


class Checkpoints:
    def __init__(self, account: Account) -> None:
        self._account = account

    async def survey(self, folders: Sequence[Path]) -> Survey:
        """Stores nothing, and leaves `unprotected` empty: for commands that cannot write."""
        return Survey()

    async def begin(self, step: StepId, workspace: Path, paths: Sequence[Path]) -> Survey:
        """Durably capture these files and folders, which need not exist, before the step may change them."""
        return Survey()

    async def finish(self, step: StepId) -> FilesChanged | None:
        """What changed since `begin`. If another process began the step and died, all of it is uncertain.

        Repeatable until `forget`. None if nothing changed, or the step is not known.
        """
        return None

    async def forget(self, step: StepId) -> None:
        """The step's changes are in the log, or it did not run."""

    def writer_started(self, name: str, folders: Sequence[Path]) -> None:
        """A background job may write to these folders until `writer_ended`."""

    def writer_ended(self, name: str) -> None:
        pass

    async def close(self) -> None:
        pass
