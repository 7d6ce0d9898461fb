"""Lending the owner a permission that a run took away, for as long as it takes to read or restore."""

import contextlib
import os
import stat
from collections.abc import Callable
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.names import ancestors

READ, ENTER, LIST, ALTER = 0o400, 0o100, 0o500, 0o700


def set_mode(name: str, folder: int | None, mode: int) -> None:
    try:
        os.chmod(name, mode, dir_fd=folder, follow_symlinks=False)
    except (NotImplementedError, ValueError):  # raised for a link, and where the system lacks the call
        if stat.S_ISLNK(os.lstat(name, dir_fd=folder).st_mode):
            raise PermissionError(name) from None
        os.chmod(name, mode, dir_fd=folder)


def lacks(status: os.stat_result, needed: int) -> bool:
    """Whether we own it and have denied ourselves this. Nothing is denied to root."""
    return status.st_mode & needed != needed and os.name == "posix" and status.st_uid == os.geteuid() != 0


class Loans:
    """`modes` are those that folders get back. `record` is called before each loan, to journal it."""

    def __init__(self) -> None:
        self.modes: dict[str, int] = {}
        self.record: Callable[[], None] = lambda: None
        self._opened: set[tuple[str, int]] = set()

    def lend(self, path: str, name: str, folder: int | None, status: os.stat_result, needed: int) -> None:
        if stat.S_ISDIR(status.st_mode) and lacks(status, needed):
            self.modes.setdefault(path, stat.S_IMODE(status.st_mode))
            self.record()
            set_mode(name, folder, stat.S_IMODE(status.st_mode) | needed)

    def open_way_to(self, path: str, needed: int) -> None:
        """`needed` is for the folder that holds the path; those above it need only be entered."""
        parent = os.path.dirname(path)
        if (parent, needed) not in self._opened:
            for above in reversed(list(ancestors(parent))):
                self.open(above, ENTER)
            self.open(parent, needed)

    def open(self, path: str, needed: int) -> None:
        if (path, needed) not in self._opened:
            with contextlib.suppress(OSError), beneath(Path(path)) as (name, folder):
                self.lend(path, name, folder, os.lstat(name, dir_fd=folder), needed)
                self._opened.add((path, needed))

    def __enter__(self) -> "Loans":
        return self

    def __exit__(self, *_: object) -> None:
        for path, mode in sorted(self.modes.items(), reverse=True):
            with contextlib.suppress(OSError), beneath(Path(path)) as (name, folder):
                if stat.S_ISDIR(os.lstat(name, dir_fd=folder).st_mode):
                    set_mode(name, folder, mode)
