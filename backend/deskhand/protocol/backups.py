"""Backups, and the state of the stored data."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.shape import Shape, Words


class BackupRequest(Shape):
    """`path` is absolute, on the backend's machine. Without it the file stays in the backups folder."""

    path: str | None = Field(None, max_length=4096)
    passphrase: str | None = Field(None, max_length=10_000)


class Backup(Shape):
    """`replaced` is what a restore took away: a folder, which has no `size`."""

    name: str
    path: str
    kind: Literal["backup", "replaced"]
    at: float
    size: int | None
    sealed: bool


class RestoreBackup(Shape):
    """`source` is an absolute path, or a name in the backups folder."""

    source: str = Field(min_length=1, max_length=4096)
    passphrase: str | None = Field(None, max_length=10_000)


class Restored(Shape):
    """`kept` is the folder with what is replaced. `missing` names the secrets to enter again."""

    at: float
    conversations: int
    stopped: int
    kept: str
    missing: list[str]


class DataState(Shape):
    """`generation` changes with each restore. `failure` is why the last one was given up."""

    generation: str
    restoring: bool
    failure: Words | None
    damage: Words | None
