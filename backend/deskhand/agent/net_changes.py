"""A run's steps, folded into one change for each path."""

from collections.abc import Iterable, Mapping

from deskhand.guard.checkpoints import versions
from deskhand.guard.checkpoints.names import repository_of
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import ChangedFile, ChangeKind, FileChange, State


def net(changes: Iterable[FileChange]) -> dict[str, FileChange]:
    """Leaves out what ended as it began. A path that someone changed between two steps is uncertain."""
    folded: dict[str, FileChange] = {}
    for change in changes:
        if earlier := folded.get(change.path):
            uncertain = earlier.uncertain or change.uncertain or earlier.after != change.before
            folder = earlier.folder if change.after is None and earlier.before else change.folder
            change = change.model_copy(
                update={"before": earlier.before, "uncertain": uncertain, "folder": folder}
            )
        folded[change.path] = change
    return {path: change for path, change in folded.items() if change.before != change.after}


def kind_of(change: FileChange) -> ChangeKind:
    return "created" if change.before is None else "deleted" if change.after is None else "modified"


def listing(
    changes: Mapping[str, FileChange], workspace: Workspace, states: Mapping[str, State]
) -> list[ChangedFile]:
    """A repository is restored whole or not at all, so it is one line."""
    files: dict[str, ChangedFile] = {}
    moved = {change.after for change in changes.values()}
    for member, change in sorted(changes.items()):
        path = repository_of(member) or member
        if path not in files:
            files[path] = ChangedFile(
                path=path,
                shown=workspace.show(path),
                kind=kind_of(change) if path == member else "modified",
                folder=change.folder or path != member,
                lost=versions.kind_of(change.before) == versions.REGENERABLE
                and change.after is None
                and change.before not in moved,
                state=states.get(member, "applied"),
            )
        files[path].uncertain |= change.uncertain
    return list(files.values())
