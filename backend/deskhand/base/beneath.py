"""Reaching a resolved path without following any link, so that one swapped in meanwhile leads nowhere."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
# O_PATH needs no right to list the folder. Windows has no descriptors for folders at all.
_FOLDER = getattr(os, "O_PATH", os.O_RDONLY) | getattr(os, "O_DIRECTORY", 0) | NO_FOLLOW
_SUPPORTED = os.open in os.supports_dir_fd


@contextlib.contextmanager
def beneath(path: Path, *, create: bool = False) -> Iterator[tuple[str, int | None]]:
    """The name and `dir_fd` to give to `os` functions. `create` makes the folders that lead there."""
    if not _SUPPORTED:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        yield str(path), None
        return
    folder = os.open(path.anchor, _FOLDER)
    try:
        for name in path.parts[1:-1]:
            try:
                inner = os.open(name, _FOLDER, dir_fd=folder)
            except FileNotFoundError:
                if not create:
                    raise
                with contextlib.suppress(FileExistsError):
                    os.mkdir(name, dir_fd=folder)
                inner = os.open(name, _FOLDER, dir_fd=folder)
            os.close(folder)
            folder = inner
        yield path.name or ".", folder
    finally:
        os.close(folder)


def open_beneath(path: Path) -> int:
    """A descriptor for reading a file or listing a folder. A pipe does not block it."""
    flags = os.O_RDONLY | NO_FOLLOW | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
    with beneath(path) as (name, folder):
        return os.open(name, flags, dir_fd=folder)
