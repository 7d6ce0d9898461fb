"""Whether each of a run's changes is still in place, has been undone, or was followed by another."""

import contextlib
import os
import stat
import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.contents import SMALL
from deskhand.guard.checkpoints.folders import Folder
from deskhand.guard.checkpoints.history import Run
from deskhand.guard.checkpoints.listings import Listings
from deskhand.guard.checkpoints.loans import ENTER, LIST, Loans
from deskhand.guard.checkpoints.names import real, repository_of
from deskhand.guard.checkpoints.placing import SCRATCH
from deskhand.guard.checkpoints.reading import Reader
from deskhand.guard.checkpoints.reasons import Uncoverable, reason_for
from deskhand.guard.checkpoints.regenerable import holds_work
from deskhand.guard.checkpoints.versions import FOLDER, REGENERABLE, Mark, is_folder, kind_of, mark_of, same
from deskhand.protocol.changes import Direction, FileChange, State

# The version of what is there but cannot be named, such as a socket.
UNKNOWN = "?"


@dataclass
class Item:
    """One path: its change, and what is there now. `fault` says why that could not be captured."""

    path: str
    change: FileChange
    current: str | None = None
    mark: Mark | None = None
    state: State = "conflict"
    fault: str | None = None

    def target(self, direction: Direction) -> str | None:
        return self.change.before if direction == "undo" else self.change.after


def goal(direction: Direction) -> State:
    return "undone" if direction == "undo" else "applied"


def start(direction: Direction) -> State:
    return "applied" if direction == "undo" else "undone"


class Inspection:
    def __init__(self, run: Run, reader: Reader, loans: Loans) -> None:
        self._run = run
        self._reader = reader
        self._loans = loans
        self._listing = cache(Listings(reader.intake.session).current)

    def items(self, changes: Mapping[str, FileChange], direction: Direction) -> dict[str, Item]:
        """By real path, a folder before what is in it."""
        items = {
            path: Item(path, change) for path, change in sorted((real(p), c) for p, c in changes.items())
        }
        repositories = defaultdict(list)
        for item in items.values():
            self._reader.intake.check()
            self._look(item)
            item.state = self._state(item, direction)
            if repository := repository_of(item.path):
                repositories[repository].append(item)
        for repository, members in repositories.items():
            if self._has_other_work(repository, members):
                for member in members:
                    member.state = "conflict"
        for item in reversed(items.values()):
            emptied = kind_of(item.current) == FOLDER and not is_folder(item.target(direction))
            if emptied and item.state == start(direction) and self._holds_more(item, items):
                item.state = "conflict"
        return items

    def _look(self, item: Item) -> None:
        self._loans.open_way_to(item.path, ENTER)
        now = time.time_ns()
        try:
            with beneath(Path(item.path)) as (name, folder):
                status = os.lstat(name, dir_fd=folder)
                item.mark = mark_of(status)
                if stat.S_ISDIR(status.st_mode):
                    mode = self._loans.modes.get(item.path, stat.S_IMODE(status.st_mode))
                    item.current = f"{FOLDER}{mode:o}:"
                    return
                parent, leaf = os.path.split(item.path)
                known = self._listing(parent).get(leaf) if status.st_size > SMALL else None
                entry = known if known and known[-1] == item.mark else None
                entry = entry or self._reader.read(name, folder, status, now)
                item.current = entry[0] if entry else UNKNOWN
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, Uncoverable) as error:
            item.current, item.fault = UNKNOWN, reason_for(error)

    def _state(self, item: Item, direction: Direction) -> State:
        change, journal = item.change, self._run.journal
        if kind_of(item.current) == FOLDER and item.current not in (change.before, change.after):
            for version in (change.after, change.before):
                if kind_of(version) == REGENERABLE:
                    if self._has_newer(item.path, lambda status: status.st_mtime > self._run.ended):
                        return "conflict"
                    if self._holds_work(item.path):
                        return "conflict"
                    item.current = version
        if same(item.current, change.after):
            return "applied"
        if same(item.current, change.before):
            return "undone"
        # A restore that was cut short may have removed one kind of thing and not yet made the other.
        if journal and item.path in journal.paths and item.current is None:
            return start(direction)
        return "conflict"

    def _holds_work(self, path: str) -> bool:
        with contextlib.suppress(OSError), self._open(path) as folder:
            return holds_work(folder)
        return False

    def _has_other_work(self, repository: str, members: list[Item]) -> bool:
        """Whether restoring the repository could lose a commit that the run did not make."""
        if any(member.state == "conflict" for member in members):
            return True
        if not any(member.current for member in members):
            return False
        journal = self._run.journal
        resumed = journal is not None and members[0].path in journal.paths
        if not resumed and any(member.change.uncertain for member in members):
            return True
        known = {member.path for member in members}
        since = self._run.repositories.get(repository, 0)
        return self._has_newer(repository, lambda status: status.st_ctime > since, known)

    def _has_newer(
        self, path: str, is_newer: Callable[[os.stat_result], bool], known: Container[str] = ()
    ) -> bool:
        with contextlib.suppress(OSError), self._open(path) as top:
            for folder in top.walk():
                # Python writes these as a side effect of merely using an environment.
                folder.folders = [name for name in folder.folders if name != "__pycache__"]
                for name in folder.files:
                    ours = folder.prefix + name in known or name.startswith(SCRATCH)
                    if not ours and is_newer(folder.status(name)):
                        return True
        return False

    def _holds_more(self, item: Item, items: dict[str, Item]) -> bool:
        """Whether a folder that is to go holds something that is to stay."""
        with contextlib.suppress(OSError), self._open(item.path) as folder:
            names = [name for name in (*folder.files, *folder.folders) if not name.startswith(SCRATCH)]
            inside = (items.get(folder.prefix + name) for name in names)
            return any(inner is None or inner.state != item.state for inner in inside)
        return True

    @contextlib.contextmanager
    def _open(self, path: str) -> Iterator[Folder]:
        self._loans.open(path, LIST)
        with beneath(Path(path)) as place, Folder(path, *place) as folder:
            yield folder
