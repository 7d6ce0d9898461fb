"""Putting one version at one path, in one atomic move and without following any link."""

import contextlib
import errno
import io
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.contents import digest_of, open_content
from deskhand.guard.checkpoints.copying import chunks, clone, create, write_sparsely
from deskhand.guard.checkpoints.loans import ALTER, Loans, set_mode
from deskhand.guard.checkpoints.reasons import Uncoverable
from deskhand.guard.checkpoints.store import Session
from deskhand.guard.checkpoints.versions import (
    FILE,
    FOLDER,
    LINK,
    PIPE,
    REGENERABLE,
    Entry,
    Mark,
    content_of,
    kind_of,
    mark_of,
    mode_of,
)

SCRATCH = ".deskhand-"


class Overtaken(Exception):
    """Someone changed the path after it was inspected."""


def _scratch(name: str) -> str:
    """The same each time, so that a second attempt clears up after the first."""
    folder, leaf = os.path.split(name)
    return os.path.join(folder, f"{SCRATCH}{digest_of(os.fsencode(leaf))[:12]}.tmp")


def _expect(name: str, folder: int | None, mark: Mark | None) -> None:
    try:
        found = mark_of(os.lstat(name, dir_fd=folder))
    except FileNotFoundError:
        found = None
    # Without the ctime, which restoring another hard link of the same file moves.
    if (found and found[:3]) != (mark and mark[:3]):
        raise Overtaken


def _unlink(name: str, folder: int | None) -> None:
    with contextlib.suppress(FileNotFoundError):
        if os.name == "nt":  # it refuses to remove a file that is read-only
            set_mode(name, folder, 0o600)
        os.unlink(name, dir_fd=folder)


class Placer:
    def __init__(self, session: Session, run: str, loans: Loans) -> None:
        self._session = session
        self._parked = session.parked / run
        self._loans = loans
        self._linked: dict[tuple[int, str], str] = {}

    @contextlib.contextmanager
    def _at(self, path: str, *, create: bool = False) -> Iterator[tuple[str, int | None]]:
        self._loans.open_way_to(path, ALTER)
        with beneath(Path(path), create=create) as place:
            yield place

    def can_place(self, version: str) -> bool:
        if kind_of(version) not in (FILE, LINK):
            return True
        content = open_content(self._session, content_of(version))
        if content:
            content.close()
        return content is not None

    def clear_scratch(self, path: str) -> None:
        with contextlib.suppress(OSError), self._at(path) as (name, folder):
            _unlink(_scratch(name), folder)

    def remove(self, path: str, version: str, mark: Mark | None) -> None:
        with self._at(path) as (name, folder):
            if kind_of(version) == FOLDER:
                os.rmdir(name, dir_fd=folder)
                self._loans.modes.pop(path, None)
            elif kind_of(version) == REGENERABLE:
                self._park(path, name, folder, self._parked / content_of(version))
            else:
                _expect(name, folder, mark)
                _unlink(name, folder)

    def _park(self, path: str, name: str, folder: int | None, parked: Path) -> None:
        """A regenerable folder has no copy, so it is moved into the store for redo to move back."""
        parked.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.rename(name, parked, src_dir_fd=folder)
        except OSError as error:
            if error.errno not in (errno.EXDEV, errno.ENOTEMPTY, errno.EEXIST):
                raise
            if not parked.exists():
                shutil.rmtree(partial := parked.with_suffix(".tmp"), ignore_errors=True)
                shutil.copytree(path, partial, symlinks=True).rename(parked)
            shutil.rmtree(name, dir_fd=folder)

    def _unpark(self, path: str, parked: Path) -> None:
        if not parked.exists():
            raise Uncoverable("regenerate")
        with self._at(path, create=True) as (name, folder):
            _expect(name, folder, None)
            try:
                os.rename(parked, name, dst_dir_fd=folder)
            except OSError as error:
                if error.errno != errno.EXDEV:
                    raise
                shutil.rmtree(partial := _scratch(path), ignore_errors=True)
                shutil.copytree(parked, partial, symlinks=True)
                os.rename(_scratch(name), name, src_dir_fd=folder, dst_dir_fd=folder)
                shutil.rmtree(parked)

    def place(self, path: str, entry: Entry, replacing: Mark | None = None, *, dated: bool = True) -> None:
        """A folder gets its mode when the loans end, so that it can be filled first."""
        kind = kind_of(entry.version)
        if kind == REGENERABLE:
            self._unpark(path, self._parked / content_of(entry.version))
            return
        with self._at(path, create=True) as (name, folder):
            if kind == FOLDER:
                if replacing is None:
                    os.mkdir(name, ALTER, dir_fd=folder)
                    self._set_owner(name, folder, entry)
                self._loans.modes[path] = mode_of(entry.version)
                return
            scratch = _scratch(name)
            try:
                if not self._link_to_twin(scratch, folder, entry):
                    self._make(scratch, folder, entry, durable=replacing is not None)
                    self._describe(scratch, folder, entry, dated)
                _expect(name, folder, replacing)
                if os.name == "nt" and replacing:
                    set_mode(name, folder, 0o600)
                os.replace(scratch, name, src_dir_fd=folder, dst_dir_fd=folder)
            except BaseException:
                _unlink(scratch, folder)
                raise
        if entry.inode:
            self._linked[entry.inode, entry.version] = path

    def _link_to_twin(self, name: str, folder: int | None, entry: Entry) -> bool:
        if entry.inode and (twin := self._linked.get((entry.inode, entry.version))):
            with contextlib.suppress(OSError, NotImplementedError), beneath(Path(twin)) as (source, beside):
                os.link(source, name, src_dir_fd=beside, dst_dir_fd=folder, follow_symlinks=False)
                return True
        return False

    def _make(self, name: str, folder: int | None, entry: Entry, *, durable: bool) -> None:
        if kind_of(entry.version) == PIPE:
            os.mkfifo(name, 0o600, dir_fd=folder)
            return
        if (content := open_content(self._session, content_of(entry.version))) is None:
            raise Uncoverable("missing")
        with content:
            if kind_of(entry.version) == LINK:
                os.symlink(os.fsdecode(content.read()), name, dir_fd=folder)
                return
            packed = isinstance(content, io.BytesIO)
            if not packed and clone(content.fileno(), name, folder):
                return
            with create(name, folder) as file:
                for chunk in [content.read()] if packed else chunks(content.fileno()):
                    write_sparsely(file, chunk)
                file.truncate()
                if durable:
                    os.fsync(file.fileno())

    def _set_owner(self, name: str, folder: int | None, entry: Entry) -> None:
        if os.name == "posix":
            with contextlib.suppress(OSError):
                os.chown(name, entry.user, entry.group, dir_fd=folder, follow_symlinks=False)

    def _describe(self, name: str, folder: int | None, entry: Entry, dated: bool) -> None:
        self._set_owner(name, folder, entry)
        times = entry.modified, entry.modified
        if dated and os.utime in os.supports_follow_symlinks:
            os.utime(name, ns=times, dir_fd=folder, follow_symlinks=False)
        elif dated and kind_of(entry.version) == FILE:
            os.utime(name, ns=times)
        if kind_of(entry.version) != LINK:
            set_mode(name, folder, mode_of(entry.version))
