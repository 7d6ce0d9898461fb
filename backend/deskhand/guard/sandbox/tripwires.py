"""Protected paths that no mount can hold: those that do not exist, and those reached through a link.

A mount needs something to stand on, and stand-ins would show in every listing, archive and checkpoint of the
workspace. So whatever turns up at such a path is renamed instead, which loses nothing if it was the user's.
"""

import contextlib
import os
import stat
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.layout import real, within

SUFFIX = ".blocked"


def _identity(path: Path) -> tuple[Path, int] | None:
    """Leaves out the file's own inode, which changes whenever the user's editor saves it."""
    try:
        os.lstat(path)
        return real(path), os.stat(path.parent).st_ino
    except OSError:
        return None


class Tripwires:
    def __init__(self, reach: Reach) -> None:
        # While this is above zero, what appears is probably the work of something that the user approved.
        self.excuses = 0
        self._writable = reach.write
        paths = [*reach.frozen, *reach.hidden]
        watched = (path for path in paths if self._is_writable(path))
        self._before = {path: _identity(path) for each in watched for path in (each, real(each))}
        parents = {folder for path in self._before for folder in path.parents}
        ours = (folder for folder in parents if any(within(folder, root) for root in reach.write))
        self._folders = sorted(f for f in ours if not os.path.lexists(f) or os.access(f, os.W_OK | os.X_OK))

    def _is_writable(self, path: Path) -> bool:
        return any(within(path.parent, folder) for folder in self._writable)

    def _unlock(self) -> None:
        """A command could take our rights to a folder away, to keep what it put there."""
        for folder in self._folders:
            if os.path.isdir(folder) and not os.access(folder, os.W_OK | os.X_OK):
                with contextlib.suppress(OSError), beneath(folder) as (name, parent):
                    if stat.S_ISDIR(mode := os.lstat(name, dir_fd=parent).st_mode):
                        os.chmod(name, stat.S_IMODE(mode) | stat.S_IRWXU, dir_fd=parent)

    def spring(self) -> list[tuple[Path, Path]]:
        """Set aside what has appeared. Returns where each was, and where it is now."""
        self._unlock()
        moved = []
        for path, before in self._before.items():
            if (now := _identity(path)) in (None, before):
                continue
            if self.excuses:
                self._before[path] = now
                moved.append((path, path))
            else:
                # The link itself, since what it leads to may be anywhere.
                found = next((step for step in reversed(path.parents) if os.path.islink(step)), path)
                if self._is_writable(found):
                    with contextlib.suppress(FileNotFoundError):  # a command beside this one was first
                        moved.append((found, _set_aside(found)))
        return moved


def _set_aside(path: Path) -> Path:
    suffix = SUFFIX + (f"-{os.urandom(3).hex()}" if os.path.lexists(f"{path}{SUFFIX}") else "")
    with beneath(path) as (name, folder):
        os.rename(name, name + suffix, src_dir_fd=folder, dst_dir_fd=folder)
    return path.with_name(path.name + suffix)
