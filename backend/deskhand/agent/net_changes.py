"""A run's steps, folded into one change for each path."""

from collections.abc import Iterable

from deskhand.protocol.changes import ChangeKind, FileChange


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
