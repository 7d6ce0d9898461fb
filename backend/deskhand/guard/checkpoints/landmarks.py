"""Finding the repositories and credentials in folders."""

import contextlib
import os
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.guard.checkpoints.folders import Folder
from deskhand.guard.sensitive import CREDENTIALS, HOME_CREDENTIALS, REPOSITORY
from deskhand.guard.workspace import within


class Landmarks:
    """`private` is Deskhand's own home, which is never entered from outside."""

    def __init__(self, private: Path) -> None:
        self.repositories: set[str] = set()
        self.credentials: set[str] = set()
        self.private = str(private)
        self._home = os.path.realpath(os.path.expanduser("~"))
        self._in_home = {os.path.join(self._home, os.path.normpath(name)) for name in HOME_CREDENTIALS}
        self._home_folders = set(map(os.path.dirname, self._in_home))

    def holds_home(self, path: str) -> bool:
        return os.path.dirname(path) == path or within(os.path.normcase(self._home), os.path.normcase(path))

    def glance(self, path: str) -> None:
        """For a folder that is too large to walk: only the usual places."""
        for folder in {path, self._home}:
            if os.path.lexists(repository := os.path.join(folder, REPOSITORY)):
                self.repositories.add(repository)
            self.credentials.update(filter(os.path.lexists, (os.path.join(folder, n) for n in CREDENTIALS)))
        self.credentials.update(filter(os.path.lexists, self._in_home))

    def note(self, folder: Folder) -> list[str]:
        """Notes what is directly in the folder, and returns the names of its credentials."""
        names = [*folder.files, *folder.folders]
        # Every notable name starts with a dot or lies in a known folder, and most folders have neither.
        if "/." not in "/".join(["", *names]) and folder.path not in self._home_folders:
            return []
        self.repositories.update(folder.prefix + name for name in names if name.lower() == REPOSITORY)
        found = [n for n in names if n.lower() in CREDENTIALS or folder.prefix + n in self._in_home]
        self.credentials.update(folder.prefix + name for name in found)
        return found

    def search(self, top: Folder) -> None:
        for folder in top.walk():
            closed = {*self.note(folder), REPOSITORY}
            folder.folders = [
                name for name in folder.folders if name not in closed and folder.prefix + name != self.private
            ]

    def survey(self, path: Path) -> None:
        if self.holds_home(str(path)):
            self.glance(str(path))
            return
        with contextlib.suppress(OSError), beneath(path) as place, Folder(str(path), *place) as folder:
            self.search(folder)
