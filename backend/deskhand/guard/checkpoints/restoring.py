"""Undo and redo. Each path is judged by what is there now, so running one again finishes it."""

import contextlib
import errno
import itertools
import os
import stat
import time
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.contents import Intake
from deskhand.guard.checkpoints.history import Journal, Run, differences_of, save_run
from deskhand.guard.checkpoints.loans import Loans
from deskhand.guard.checkpoints.names import ancestors, real, repository_of, spelled
from deskhand.guard.checkpoints.placing import Overtaken, Placer
from deskhand.guard.checkpoints.reading import Reader
from deskhand.guard.checkpoints.reasons import Uncoverable, reason_for, uncovered
from deskhand.guard.checkpoints.repositories import enclosing, has_moved
from deskhand.guard.checkpoints.standing import Inspection, Item, goal, start
from deskhand.guard.checkpoints.versions import (
    FILE,
    FOLDER,
    LINK,
    Entry,
    content_of,
    is_folder,
    kind_of,
    mode_of,
)
from deskhand.protocol.changes import Direction, FileChange, FileConflict, RestoreResult

LABELS = {"undo": "before the run", "redo": "after the run"}


def _status(path: str) -> os.stat_result | None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError), beneath(Path(path)) as (name, folder):
        return os.lstat(name, dir_fd=folder)
    return None


def _units(paths: Collection[str]) -> list[str]:
    """For people and events: a repository is one thing."""
    return sorted({spelled(repository_of(path) or path) for path in paths})


class Restoration:
    def __init__(self, intake: Intake, run: Run, direction: Direction) -> None:
        self._intake = intake
        self._session = intake.session
        self._run = run
        self._direction = direction
        self._loans = Loans()
        self._placer = Placer(self._session, run.id, self._loans)
        self._repository_around = cache(enclosing)
        self._restored: set[str] = set()
        self._conflicts: dict[str, str | None] = {}
        self._failed: dict[str, str] = {}
        self._entries: dict[tuple[str, str], Entry] = {}
        for path, was, now in differences_of(self._session, run.id):
            if was:
                self._entries.setdefault((path, was.version), was)
            if now:
                self._entries[path, now.version] = now

    def carry_out(
        self, changes: Mapping[str, FileChange], chosen: Collection[str], confirmed: bool
    ) -> RestoreResult:
        earlier = self._run.journal
        if earlier:
            self._loans.modes.update(earlier.modes)
        with self._loans:
            for path in earlier.paths if earlier else ():
                self._placer.clear_scratch(path)
            # The checkpoint that makes the way back exact: whatever is to be replaced is read into the store.
            inspection = Inspection(self._run, Reader(self._intake, "must", insist=True), self._loans)
            items = inspection.items(changes, self._direction)
            wanted, unconfirmed = self._choose(items, set(map(real, chosen)), confirmed)
            due = self._sort_out(wanted)
            self._journal(due)
            self._remove(due)
            self._place(due + self._aliases(wanted))
            for item in wanted:
                if item.path in self._conflicts and not repository_of(item.path):
                    with self._attempting(item):
                        self._conflicts[item.path] = self._keep_both(item)
        self._run.journal = None
        with self._session.writing(durable=True):
            self._intake.write()
            save_run(self._session, self._run)
        return self._result(items, unconfirmed)

    def _choose(
        self, items: dict[str, Item], chosen: set[str], confirmed: bool
    ) -> tuple[list[Item], set[str]]:
        """Those to restore, and those that must be confirmed first."""
        whole = set(map(repository_of, chosen)) - {None}
        chosen |= {path for path in items if repository_of(path) in whole}
        journal = self._run.journal
        begun = journal.paths if journal and journal.direction == self._direction else set()
        doubtful = {
            repository_of(p) or p for p in chosen - begun if items[p].change.uncertain and not confirmed
        }
        unconfirmed = {path for path in chosen if (repository_of(path) or path) in doubtful}
        chosen -= unconfirmed
        needed = {os.path.dirname(path) for path in chosen if items[path].target(self._direction)}
        for path in needed.union(*map(ancestors, needed)) & items.keys():
            if items[path].current is None and kind_of(items[path].target(self._direction)) == FOLDER:
                chosen.add(path)
        pending = {path for path in unconfirmed if items[path].state != goal(self._direction)}
        return [item for path, item in items.items() if path in chosen], pending

    def _sort_out(self, wanted: list[Item]) -> list[Item]:
        due = []
        for item in wanted:
            target = item.target(self._direction)
            if item.fault:
                self._failed[item.path] = item.fault
            elif item.state == "conflict":
                self._conflicts[item.path] = None
            elif item.state == start(self._direction):
                if target is None or self._placer.can_place(target):
                    due.append(item)
                else:
                    self._failed[item.path] = "missing"
        return due

    def _journal(self, due: list[Item]) -> None:
        modes = {}
        for item in due:
            target = item.target(self._direction)
            if target and kind_of(target) == FOLDER and not is_folder(item.current):
                modes[item.path] = mode_of(target)

        def record() -> None:
            self._run.journal = Journal(
                self._direction, {item.path for item in due}, self._loans.modes | modes
            )
            with self._session.writing(durable=True):
                self._intake.write()
                save_run(self._session, self._run)

        record()
        self._loans.record = record

    @contextlib.contextmanager
    def _attempting(self, item: Item) -> Iterator[None]:
        self._intake.check()
        try:
            yield
        except (Overtaken, NotADirectoryError, FileExistsError):
            self._conflicts[item.path] = None
        except (OSError, Uncoverable) as error:
            # A folder stays if some of what it holds was not chosen.
            if not (isinstance(error, OSError) and error.errno == errno.ENOTEMPTY):
                self._failed[item.path] = reason_for(error)

    def _remove(self, due: list[Item]) -> None:
        for item in reversed(due):
            current, target = item.current, item.target(self._direction)
            replaceable = kind_of(current) == kind_of(target) or not (is_folder(current) or is_folder(target))
            if current and not (target and replaceable):
                with self._attempting(item):
                    self._placer.remove(item.path, current, item.mark)
                    item.current = item.mark = None
                    if target is None:
                        self._restored.add(item.path)

    def _aliases(self, wanted: list[Item]) -> list[Item]:
        """Where case is ignored, a name seemed to be in place that was another spelling of a removed one."""
        removed = {path.casefold() for path in self._restored}
        seeming = (item for item in wanted if item.state == goal(self._direction) and item.current)
        gone = [item for item in seeming if item.path.casefold() in removed and not _status(item.path)]
        for item in gone:
            item.current = item.mark = None
        return gone

    def _place(self, due: list[Item]) -> None:
        for item in sorted(due, key=lambda item: item.path):
            target = item.target(self._direction)
            if target is None or item.path in self._conflicts or item.path in self._failed:
                continue
            with self._attempting(item):
                if item.current and is_folder(item.current) != is_folder(target):
                    raise Overtaken
                # As git does: with its old date, a source file would look older than what was built from it.
                edited = item.current and content_of(item.current) != content_of(target)
                dated = not (edited and self._repository_around(os.path.dirname(item.path)))
                self._placer.place(item.path, self._entries[item.path, target], item.mark, dated=dated)
                self._restored.add(item.path)

    def _keep_both(self, item: Item) -> str | None:
        """Puts the wanted version beside whatever is in its way, unless it is there already."""
        target = item.target(self._direction)
        if target is None or kind_of(target) not in (FILE, LINK):
            return None
        above = ((path, _status(path)) for path in ancestors(item.path))
        obstacle = next(
            (path for path, found in above if found and not stat.S_ISDIR(found.st_mode)), item.path
        )
        stem, suffix = os.path.splitext(obstacle) if obstacle == item.path else (obstacle, "")
        folder, name = os.path.split(stem)
        while len(os.fsencode(name + suffix)) > 220 and name:
            name = name[:-1]
        for number in itertools.count(1):
            label = LABELS[self._direction] + (f" {number}" if number > 1 else "")
            path = os.path.join(folder, f"{name} ({label}){suffix}") + item.path[len(obstacle) :]
            if (status := _status(path)) is None:
                self._placer.place(path, self._entries[item.path, target]._replace(inode=None))
                break
            with beneath(Path(path)) as place:
                found = Reader(self._intake, "no", insist=False).read(*place, status, time.time_ns())
            if found and found.version == target:
                break
        return path

    def _result(self, items: dict[str, Item], unconfirmed: set[str]) -> RestoreResult:
        # A folder that stays only because of a file that is reported needs no line of its own.
        explained = {parent for path in (*self._conflicts, *self._failed) for parent in ancestors(path)}
        kept = {
            repository_of(path) or path: copy
            for path, copy in self._conflicts.items()
            if copy or path not in explained or kind_of(items[path].current) != FOLDER
        }
        return RestoreResult(
            run=self._run.id,
            restored=_units(self._restored),
            conflicts=[
                FileConflict(path=spelled(path), kept_as=copy and spelled(copy))
                for path, copy in sorted(kept.items())
            ],
            unconfirmed=_units(unconfirmed),
            head_moved=has_moved(self._run.heads),
            failed=uncovered(self._failed),
        )
