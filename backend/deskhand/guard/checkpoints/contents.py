"""Contents by their hash. Small ones are packed into the database, and large ones are files."""

import contextlib
import io
import os
import shutil
from collections.abc import Callable
from functools import cached_property
from typing import BinaryIO

from blake3 import blake3

from deskhand.guard.checkpoints.copying import chunks, clone, create, write_sparsely
from deskhand.guard.checkpoints.reasons import Uncoverable
from deskhand.guard.checkpoints.store import Session

SMALL = 256 * 1024
DIGEST_BYTES = 20
# Other processes wait while a batch is written.
BATCH_BYTES = 16_000_000
# Checkpoints never take the last of the disk.
RESERVE_BYTES = 200_000_000


def digest_of(data: bytes) -> str:
    return blake3(data).hexdigest(DIGEST_BYTES)


def open_content(session: Session, digest: str) -> BinaryIO | None:
    row = session.sql("SELECT data FROM contents WHERE digest = ?", (digest,)).fetchone()
    if row and row[0] is not None:
        return io.BytesIO(row[0])
    try:
        return open(session.large / digest, "rb")
    except FileNotFoundError:
        return None


class Intake:
    """Takes contents in. They are in the store once `write` has been called in a transaction.

    `check` raises if the work is no longer wanted. `refused` counts the bytes that found no room.
    """

    def __init__(self, session: Session, quota: float, check: Callable[[], None]) -> None:
        self.session = session
        self.check = check
        self.refused = 0
        self._quota = quota
        self._taken = 0
        self._waiting: dict[str, tuple[str, int, bytes | None]] = {}
        self._waiting_bytes = 0

    @cached_property
    def _room(self) -> tuple[float, str]:
        allowed = self._quota - self.session.value("SELECT used FROM totals")
        return min((allowed, "quota"), (shutil.disk_usage(self.session.folder).free - RESERVE_BYTES, "disk"))

    def _fits(self, size: int) -> bool:
        if self._taken and self._taken + size > self._room[0]:
            # Some of what was taken may have been there already, which only writing it tells.
            with self.session.writing():
                self.write()
            self._taken = 0
            del self._room
        return self._taken + size <= self._room[0] or not size

    def _refuse(self, size: int) -> Uncoverable:
        self.refused += size
        return Uncoverable(self._room[1])

    def _add(self, digest: str, size: int, data: bytes | None) -> None:
        self._waiting[digest] = digest, size, data
        self._taken += size
        self._waiting_bytes += len(data or b"")
        if self._waiting_bytes > BATCH_BYTES:
            with self.session.writing():
                self.write()

    def write(self) -> None:
        self.session.many("INSERT OR IGNORE INTO contents VALUES (?, ?, ?)", self._waiting.values())
        self._waiting, self._waiting_bytes = {}, 0

    def take_bytes(self, data: bytes) -> str:
        digest = digest_of(data)
        if digest not in self._waiting:
            if self._fits(len(data)):
                self._add(digest, len(data), data)
            elif not self.session.value("SELECT 1 FROM contents WHERE digest = ?", digest):
                raise self._refuse(len(data))
        return digest

    def take(self, source: int, size: int) -> str:
        if size <= SMALL and len(data := os.read(source, size + 1)) == size:
            return self.take_bytes(data)
        # A file that was only moved or touched is recognised without being written again.
        if self.session.value("SELECT 1 FROM contents WHERE data IS NULL AND size = ?", size):
            digest = self.hash(source)
            if (self.session.large / digest).exists():
                self._waiting[digest] = digest, size, None
                return digest
        if not self._fits(size):
            raise self._refuse(size)
        digest, size = self._copy(source)
        self._add(digest, size, None)
        return digest

    def hash(self, source: int) -> str:
        hasher = blake3()
        for chunk in chunks(source, self.check):
            hasher.update(chunk)
        return hasher.hexdigest(DIGEST_BYTES)

    def _copy(self, source: int) -> tuple[str, int]:
        """The hash is of the copy, so that it is right even if the file is being written to."""
        self.session.large.mkdir(exist_ok=True)
        scratch = str(self.session.large / f"{os.urandom(8).hex()}.tmp")
        try:
            if clone(source, scratch):
                os.chmod(scratch, 0o600)
                with open(scratch, "rb") as copy:
                    digest = self.hash(copy.fileno())
                    os.fsync(copy.fileno())
            else:
                hasher = blake3()
                with create(scratch) as target:
                    for chunk in chunks(source, self.check):
                        hasher.update(chunk)
                        write_sparsely(target, chunk)
                    target.truncate()
                    target.flush()
                    os.fsync(target.fileno())
                digest = hasher.hexdigest(DIGEST_BYTES)
            size = os.path.getsize(scratch)
            os.replace(scratch, self.session.large / digest)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(scratch)
        if os.name == "posix":
            folder = os.open(self.session.large, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        return digest, size
