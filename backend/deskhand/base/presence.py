"""Which of the processes that share a home folder are alive."""

import contextlib
import os
from pathlib import Path

from deskhand.base.locks import ProcessLock


class Presence:
    def __init__(self, folder: Path) -> None:
        self.id = f"{os.getpid()}-{os.urandom(4).hex()}"
        self._folder = folder
        self._lock = ProcessLock(self._path(self.id))
        self._lock.acquire()

    def _path(self, process: str) -> Path:
        return self._folder / f"{process}.process"

    def is_alive(self, process: str | None) -> bool:
        if process is None or not self._path(process).exists():
            return False
        lock = ProcessLock(self._path(process))
        if not lock.acquire():
            return True
        _discard(lock)
        return False

    def close(self) -> None:
        _discard(self._lock)


def _discard(lock: ProcessLock) -> None:
    lock.release()
    with contextlib.suppress(OSError):
        lock.path.unlink()
