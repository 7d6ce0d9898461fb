"""Listing folders through descriptors, so that a link swapped in meanwhile leads nowhere."""

import os
from collections.abc import Iterator
from itertools import filterfalse

from deskhand.base.beneath import NO_FOLLOW

OPEN = os.O_RDONLY | NO_FOLLOW | getattr(os, "O_DIRECTORY", 0)
DESCRIPTORS = os.scandir in os.supports_fd
MAX_DEPTH = 150


class Folder:
    """An open folder. Give `os` functions `at(name)` and `dir_fd=descriptor`."""

    def __init__(self, path: str, name: str, parent: int | None) -> None:
        self.path = path
        self.prefix = path.rstrip(os.sep) + os.sep
        self.descriptor = os.open(name, OPEN, dir_fd=parent) if DESCRIPTORS else None
        try:
            with os.scandir(path if self.descriptor is None else self.descriptor) as found:
                entries = list(found)
            self.folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
            self.files = [entry.name for entry in entries]
            if self.folders:
                self.files = list(filterfalse(set(self.folders).__contains__, self.files))
        except OSError:
            self.__exit__()
            raise

    def at(self, name: str) -> str:
        return self.prefix + name if self.descriptor is None else name

    def status(self, name: str) -> os.stat_result:
        return os.lstat(self.at(name), dir_fd=self.descriptor)

    def statuses(self) -> list[os.stat_result]:
        """Of the files. Most of a checkpoint's time is spent here."""
        if self.descriptor is None:
            return list(map(self.status, self.files))
        lstat, descriptor = os.lstat, self.descriptor
        return [lstat(name, dir_fd=descriptor) for name in self.files]

    def walk(self, depth: int = 0) -> Iterator["Folder"]:
        """This folder and those under it that can be read. Remove names from `folders` to prune."""
        yield self
        for name in self.folders if depth < MAX_DEPTH else ():
            try:
                inner = Folder(self.prefix + name, self.at(name), self.descriptor)
            except OSError:
                continue
            with inner:
                yield from inner.walk(depth + 1)

    def __enter__(self) -> "Folder":
        return self

    def __exit__(self, *_: object) -> None:
        if self.descriptor is not None:
            os.close(self.descriptor)
