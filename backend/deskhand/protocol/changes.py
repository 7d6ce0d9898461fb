"""What a run did to files, and undoing it."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.events import Event
from deskhand.protocol.shape import Shape, Words

ChangeKind = Literal["created", "modified", "deleted"]
Direction = Literal["undo", "redo"]
State = Literal["applied", "undone", "conflict"]
# The `call` of what changed between steps while a background job ran. No real call has such an id.
BETWEEN_STEPS = "(between steps)"


class FileChange(Shape):
    """`before` and `after` name versions in the checkpoint store: equal names, equal files; None, no file.

    `path` is absolute. `uncertain` means that someone else may have made the change.
    """

    path: str
    before: str | None
    after: str | None
    folder: bool = False
    uncertain: bool = False


class Uncovered(Shape):
    """A file or folder that undo does not cover, and why."""

    path: str
    reason: Words


class FilesChanged(Event):
    """What one step changed. `skipped` are the regenerable folders that it could have written to."""

    type: Literal["files_changed"] = "files_changed"
    run: str
    call: str
    changes: list[FileChange]
    skipped: list[Uncovered] = Field(default_factory=list)


class JobsWatched(Event):
    """A background job is running, so what changes from here to the next step goes on record too."""

    type: Literal["jobs_watched"] = "jobs_watched"
    run: str


class FileConflict(Shape):
    """The file had changed since. It was left alone, and the other version was put at `kept_as`."""

    path: str
    kept_as: str | None


class FilesRestored(Event):
    type: Literal["files_restored"] = "files_restored"
    run: str
    direction: Direction
    restored: list[str]
    conflicts: list[FileConflict] = Field(default_factory=list)


class ChangedFile(Shape):
    """A file's net change in a run. `shown` is relative inside the workspace.

    `state` says whether the change is in place now, has been undone, or was followed by another change.
    """

    path: str
    shown: str
    kind: ChangeKind
    folder: bool = False
    uncertain: bool = False
    # A regenerable folder that was deleted: there is no copy to bring back.
    lost: bool = False
    state: State = "applied"


class RunChanges(Shape):
    """The preview of an undo or a redo. `unfinished` names one that was interrupted."""

    run: str
    files: list[ChangedFile]
    expired: bool
    head_moved: bool
    unfinished: Direction | None


class RestoreRequest(Shape):
    """Without `run`, the last one that changed files; without `paths`, all of its files.

    Uncertain changes are left out unless `uncertain` confirms them.
    """

    run: str | None = None
    paths: list[str] | None = None
    uncertain: bool = False


class RestoreResult(Shape):
    """`failed` could not be restored, each for its reason."""

    run: str
    restored: list[str]
    conflicts: list[FileConflict]
    unconfirmed: list[str]
    head_moved: bool
    failed: list[Uncovered] = Field(default_factory=list)
