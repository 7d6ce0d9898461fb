"""One run's net changes, and the paths by which people name them."""

import os
from dataclasses import dataclass

from deskhand.base.problems import NotFound
from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.workspace import Workspace
from deskhand.protocol.changes import FileChange


@dataclass(frozen=True)
class ChangedRun:
    id: str
    workspace: Workspace
    changes: dict[str, FileChange]

    def locate(self, given: str) -> str:
        return os.path.normpath(os.path.join(self.workspace.path, given))

    def change(self, given: str) -> FileChange:
        if change := self.changes.get(self.locate(given)):
            return change
        raise _unchanged(given)

    def choose(self, given: list[str] | None) -> set[str]:
        """A folder stands for all that is in it."""
        if given is None:
            return set(self.changes)
        wanted = {self.locate(name): name for name in given}
        chosen, matched = set(), set()
        for path in self.changes:
            if found := wanted.keys() & {path, *ancestors(path)}:
                chosen.add(path)
                matched |= found
        if unmatched := wanted.keys() - matched:
            raise _unchanged(wanted[min(unmatched)])
        return chosen


def _unchanged(path: str) -> NotFound:
    return NotFound(
        f"The run did not change {path}; `deskhand undo ID --preview` shows what it changed.",
        f"此次运行没有更改 {path}，可用 `deskhand undo ID --preview` 查看它的更改。",
    )
