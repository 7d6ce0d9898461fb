"""Permissions lent to one AppContainer, each written down first, to be taken back even after a crash."""
# ruff: noqa: E402 (the assertion keeps mypy out of this file on other systems)

import sys

assert sys.platform == "win32"

import contextlib
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pywintypes
import win32file
import win32security
from pydantic import BaseModel

from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem
from deskhand.guard.sandbox.windows_plan import Change, changed, without
from deskhand.guard.sandbox.windows_process import create_profile, delete_profile

DACL = win32security.DACL_SECURITY_INFORMATION
FILE = win32security.SE_FILE_OBJECT
SDDL = win32security.SDDL_REVISION_1

log = logging.getLogger(__name__)


@contextlib.contextmanager
def _at(path: Path) -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(0, error.strerror, str(path), error.winerror) from error


def _read(path: Path) -> str:
    with _at(path):
        found = win32security.GetNamedSecurityInfo(str(path), FILE, DACL)
        return str(win32security.ConvertSecurityDescriptorToStringSecurityDescriptor(found, SDDL, DACL))


def _write(path: Path, dacl: str) -> None:
    """Windows passes the change down to everything inside, which takes as long as there are files."""
    inheritance = win32security.UNPROTECTED_DACL_SECURITY_INFORMATION
    if dacl.startswith("D:P"):
        inheritance = win32security.PROTECTED_DACL_SECURITY_INFORMATION
    with _at(path):
        parsed = win32security.ConvertStringSecurityDescriptorToSecurityDescriptor(dacl, SDDL)
        entries = parsed.GetSecurityDescriptorDacl()
        win32security.SetNamedSecurityInfo(str(path), FILE, DACL | inheritance, None, None, entries, None)


class _Record(BaseModel):
    """`before` holds the permissions of the paths that were changed."""

    sid: str
    changes: list[Change]
    before: dict[Path, str] = {}


def _take_back(file: Path) -> None:
    record = _Record.model_validate_json(file.read_bytes())
    for change in reversed(record.changes):
        path = change.path
        with contextlib.suppress(FileNotFoundError):
            if path in record.before and path.resolve() == path:
                _write(path, record.before[path] if change.sealed else without(_read(path), record.sid))
    delete_profile(file.stem)
    file.unlink()


def _settle(folder: Path) -> list[Change]:
    """Take back the loans that nobody holds, and return what the others have changed."""
    held = []
    for file in folder.glob("*.json"):
        lock = ProcessLock(file.with_suffix(".lock"))
        if not lock.acquire():
            held += _Record.model_validate_json(file.read_bytes()).changes
            continue
        try:
            _take_back(file)
        except OSError:
            log.exception("Could not take back the permissions in %s; it will be tried again", file)
        lock.release()
        with contextlib.suppress(OSError):
            file.with_suffix(".lock").unlink()
    return held


def settle(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessLock(folder / "turn"):
        _settle(folder)


class Loan:
    """Its AppContainer's name is never used again, so an entry that outlives it opens nothing."""

    def __init__(self, changes: Sequence[Change], folder: Path) -> None:
        self._file = folder / f"deskhand.{os.urandom(12).hex()}.json"
        self._held = contextlib.ExitStack()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with ProcessLock(folder / "turn"):
                if any(theirs.clashes(ours) for theirs in _settle(folder) for ours in changes):
                    raise Problem(
                        "Another sandbox holds this folder with other permissions; end its commands first.",
                        "另一个沙箱正以不同的权限使用此文件夹，请先结束它的命令。",
                    )
                self._held.enter_context(ProcessLock(self._file.with_suffix(".lock")))
                self.sid = create_profile(self._file.stem)
                self._record = _Record(sid=self.sid, changes=list(changes))
                self._save()
                for change in changes:
                    self._apply(change)
        except BaseException:
            self.end()
            raise

    def _save(self) -> None:
        draft = self._file.with_suffix(".part")
        draft.write_text(self._record.model_dump_json(), encoding="utf-8")
        draft.replace(self._file)

    def _apply(self, change: Change) -> None:
        path = change.path
        if change.sealed:
            # While it is open, neither it nor a folder above can be renamed to make way for another.
            sharing = win32file.FILE_SHARE_READ | win32file.FILE_SHARE_WRITE
            how = win32file.OPEN_EXISTING, win32file.FILE_FLAG_BACKUP_SEMANTICS
            with _at(path):
                handle = win32file.CreateFile(str(path), win32file.GENERIC_READ, sharing, None, *how, None)
            self._held.callback(handle.Close)
        if path.resolve() != path:
            raise OSError(f"{path} has become a link")
        try:
            before = self._record.before[path] = _read(path)
            self._save()
            _write(path, changed(before, change, self.sid, folder=path.is_dir()))
        except PermissionError:
            self._record.before.pop(path, None)
            self._save()
            # One under Program Files is not the user's to change, and every AppContainer may read it.
            if change.sealed or not change.toolchain:
                raise

    def end(self) -> None:
        self._held.close()
        settle(self._file.parent)
