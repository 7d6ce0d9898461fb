"""One pass over files and folders, which reads only those whose stat data has changed."""

import contextlib
import os
import stat
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.folders import MAX_DEPTH, Folder
from deskhand.guard.checkpoints.landmarks import Landmarks
from deskhand.guard.checkpoints.listings import Listing, Listings
from deskhand.guard.checkpoints.loans import LIST, Loans
from deskhand.guard.checkpoints.names import repository_of, under_any
from deskhand.guard.checkpoints.reading import Reader, is_junction, is_placeholder
from deskhand.guard.checkpoints.reasons import Uncoverable, reason_for
from deskhand.guard.checkpoints.regenerable import identity, is_regenerable
from deskhand.guard.checkpoints.scout import Scout, is_worthwhile
from deskhand.guard.checkpoints.stamps import stamp_of
from deskhand.guard.checkpoints.versions import FOLDER, REGENERABLE, Entry, entry_of, mark_of, same


@dataclass
class Scope:
    """`parents` lead to a root and do not exist yet. `closed` are the user's own repositories."""

    roots: list[str]
    parents: list[str]
    closed: list[str]
    began: float


@dataclass
class Snapshot:
    """`listings` hold the files of each folder, and `entries` all else: folders, and files that are roots.

    `unseen` has the identities of what was not copied, so that it is not taken for new if it is moved.
    """

    listings: dict[str, bytes] = field(default_factory=dict)
    entries: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    unprotected: dict[str, str] = field(default_factory=dict)
    unseen: set[str] = field(default_factory=set)


class Scan:
    """The scan after a step is given the snapshot from `before` it."""

    def __init__(self, reader: Reader, landmarks: Landmarks, scope: Scope, before: Snapshot | None) -> None:
        self.found = Snapshot()
        self.listings = Listings(reader.intake.session, remember=before is not None)
        self._session = reader.intake.session
        self._reader = reader
        self._landmarks = landmarks
        self._scope = scope
        self._first = before is None
        self._before = before or Snapshot()
        self._closed = [os.path.split(path) for path in (*scope.closed, landmarks.private)]
        self._loans = Loans()
        self._scout = Scout()

    def run(self) -> Snapshot:
        with self._loans:
            for path in self._scope.parents:
                with self._guarded(path), beneath(Path(path)) as (name, parent):
                    if stat.S_ISDIR((status := os.lstat(name, dir_fd=parent)).st_mode):
                        self._enter(path, entry_of(FOLDER, status))
            for path in sorted(self._scope.roots):
                if path not in self.found.listings and path not in self._before.unprotected:
                    with self._guarded(path):
                        self._root(path)
        return self.found

    def write(self) -> None:
        """Inside a transaction."""
        self._reader.intake.write()
        self.listings.write(gone=self.listings.known.keys() - self.found.listings.keys())

    @contextlib.contextmanager
    def _guarded(self, path: str) -> Iterator[None]:
        try:
            yield
        except (OSError, Uncoverable) as error:
            self._fail(path, error)

    def _fail(self, path: str, error: OSError | Uncoverable) -> None:
        if not isinstance(error, FileNotFoundError | NotADirectoryError):
            self.found.unprotected[path] = reason_for(error)
            self._leave_unseen(path)

    def _leave_unseen(self, path: str) -> None:
        with contextlib.suppress(OSError):
            self.found.unseen.add(identity(os.lstat(path)))

    def _enter(self, path: str, entry: Entry | None) -> None:
        if entry:
            self.found.entries[path] = tuple(entry)

    def _root(self, path: str) -> None:
        if self._landmarks.holds_home(path):
            self._landmarks.glance(path)
            raise Uncoverable("home")
        if under_any(path, self._scope.closed):
            raise Uncoverable("repository")
        if path == self._landmarks.private:
            raise Uncoverable("denied")
        now = time.time_ns()
        sizes = self.listings.load(path)
        with beneath(Path(path)) as (name, parent), Scout() as self._scout:
            status = os.lstat(name, dir_fd=parent)
            if stat.S_ISDIR(status.st_mode):
                if is_worthwhile(sum(sizes.values())):
                    self._scout.start(sizes)
                self._folder(path, name, parent, status, (), 0)
            else:
                self._refuse_moved(status)
                self._enter(path, self._reader.read(name, parent, status, now))

    def _refuse_moved(self, status: os.stat_result) -> None:
        if self._before.unseen and identity(status) in self._before.unseen:
            raise Uncoverable("moved")

    def _folder(
        self,
        path: str,
        name: str,
        parent: int | None,
        status: os.stat_result,
        siblings: Container[str],
        depth: int,
    ) -> None:
        self._reader.intake.check()
        if is_placeholder(status):
            raise Uncoverable("placeholder")
        if depth > MAX_DEPTH or is_junction(status):
            raise Uncoverable("deep" if depth > MAX_DEPTH else "fault")
        self._refuse_moved(status)
        if self._reader.insist:
            self._loans.lend(path, name, parent, status, LIST)
        now = time.time_ns()
        with Folder(path, name, parent) as folder:
            if self._is_skipped(folder, status, siblings):
                self._enter(path, entry_of(REGENERABLE, status, identity(status)))
                if self._first:
                    self._landmarks.search(folder)
                return
            if (
                self._first
                and depth
                and (full := self._reader.intake.full)
                and path not in self.listings.known
            ):
                self._landmarks.search(folder)
                raise Uncoverable(full)  # as one path, where its files could be millions
            self._leave_out(folder)
            self.found.listings[path] = self._files(folder, now)
            self._enter(path, entry_of(FOLDER, status))
            for inner in sorted(folder.folders):
                if (inside := folder.prefix + inner) not in self._before.unprotected:
                    try:
                        at, status = folder.at(inner), folder.status(inner)
                        self._folder(inside, at, folder.descriptor, status, folder.files, depth + 1)
                    except (OSError, Uncoverable) as error:
                        self._fail(inside, error)

    def _is_skipped(self, folder: Folder, status: os.stat_result, siblings: Container[str]) -> bool:
        """A marker counts only if the folder had it when first seen, so planting one hides nothing."""
        path = folder.path
        if path in self._scope.roots or path in self._before.listings:
            return False
        if (earlier := self._before.entries.get(path)) and earlier[0].startswith(REGENERABLE):
            return True  # without its marker, what it held would look new
        if not is_regenerable(folder, siblings) or path in self.listings.known or repository_of(path):
            return False
        if self._was_moved_here(folder, status):
            return False
        return not self._session.value("SELECT 1 FROM planted WHERE path = ?", os.fsencode(path))

    def _was_moved_here(self, folder: Folder, status: os.stat_result) -> bool:
        """Whether it was captured under another name. An inode alone may just have been used again."""
        before = (Entry(*entry) for entry in self._before.entries.values())
        if not any(entry.inode == status.st_ino and entry.version.startswith(FOLDER) for entry in before):
            return False
        return any(
            folder.status(n).st_mtime < self._scope.began - 1 for n in (*folder.files, *folder.folders)
        )

    def _leave_out(self, folder: Folder) -> None:
        names = self._landmarks.note(folder)
        names += [name for parent, name in self._closed if parent == folder.path]
        for name in names:
            if folder.prefix + name not in self._scope.roots:
                self._leave_unseen(folder.prefix + name)
                for group in (folder.files, folder.folders):
                    if name in group:
                        group.remove(name)

    def _files(self, folder: Folder, now: int) -> bytes:
        """The key of the folder's listing."""
        known = self.listings.known.get(folder.path)
        if known and known.stamp and known.stamp == self._scout.stamp(folder):
            return known.key
        stamp, statuses = None, None
        with contextlib.suppress(OSError):  # the loop below finds out which file it was
            statuses = folder.statuses()
            stamp = stamp_of(folder.files, statuses)
        if known and stamp and known.stamp == stamp:
            return known.key
        old = self.listings.get(folder.path, known.key if known else None)
        listing: Listing = {}
        for number, name in enumerate(folder.files):
            try:
                status = statuses[number] if statuses else folder.status(name)
                if (kept := old.get(name)) and kept[-1] == mark_of(status):
                    listing[name] = kept
                    continue
                if folder.prefix + name in self._before.unprotected:
                    stamp = None
                    continue
                self._refuse_moved(status)
                if entry := self._reader.read(folder.at(name), folder.descriptor, status, now):
                    listing[name] = tuple(entry)
                    stamp = stamp if entry.mark else None
            except (OSError, Uncoverable) as error:
                self._fail(folder.prefix + name, error)
                stamp = None
        return self.listings.put(folder.path, listing, stamp)


def differences(
    before: Snapshot, after: Snapshot, listings: Listings
) -> Iterator[tuple[str, Entry | None, Entry | None]]:
    """The paths whose version differs, in order, without those that either scan could not cover."""
    old, new = dict(before.entries), dict(after.entries)
    for folder in before.listings.keys() | after.listings.keys():
        keys = before.listings.get(folder), after.listings.get(folder)
        if keys[0] != keys[1]:
            one, other = listings.get(folder, keys[0]), listings.get(folder, keys[1])
            prefix = folder + os.sep
            old.update((prefix + name, entry) for name, entry in one.items() if other.get(name) != entry)
            new.update((prefix + name, entry) for name, entry in other.items() if one.get(name) != entry)
    uncovered = before.unprotected.keys() | after.unprotected.keys()
    for path in sorted(old.keys() | new.keys()):
        was, now = old.get(path), new.get(path)
        if not same(was[0] if was else None, now[0] if now else None) and not under_any(path, uncovered):
            yield path, Entry(*was) if was else None, Entry(*now) if now else None
