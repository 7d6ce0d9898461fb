"""The last valid versions of `config.toml`. Only the standard library is loaded, for the CLI's sake."""

import contextlib
import os
from pathlib import Path

from deskhand.base.files import write_atomically

KEPT = 20


class Versions:
    """Each is named by when it was first seen, in microseconds. The newest is the last good one."""

    def __init__(self, settings: Path) -> None:
        self._folder = settings.with_name("config-versions")

    def newest_first(self) -> list[int]:
        try:
            stems = [name.removesuffix(".toml") for name in os.listdir(self._folder)]
        except OSError:
            return []
        return sorted((int(stem) for stem in stems if stem.isdecimal()), reverse=True)

    def read(self, id: int) -> bytes | None:
        try:
            return (self._folder / f"{id}.toml").read_bytes()
        except OSError:
            return None

    def is_newest(self, data: bytes) -> bool:
        return any(self.read(id) == data for id in self.newest_first()[:1])

    def keep(self, data: bytes, seen: int) -> None:
        """A full disk costs the backup, and not the settings."""
        if self.is_newest(data):
            return
        with contextlib.suppress(OSError):
            write_atomically(self._folder / f"{seen}.toml", data, private=True)
            for old in self.newest_first()[KEPT:]:
                (self._folder / f"{old}.toml").unlink()
