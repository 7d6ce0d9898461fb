"""Contents by their hash. Small ones are in the database or in packs, and each large one is a file."""

import contextlib
import io
import json
import os
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from operator import itemgetter
from typing import BinaryIO

from blake3 import blake3

from deskhand.guard.checkpoints.copying import chunks, clone, create, sync_folder, write_sparsely
from deskhand.guard.checkpoints.packs import Row, rows_for
from deskhand.guard.checkpoints.reasons import Uncoverable
from deskhand.guard.checkpoints.store import Session

SMALL = 256 * 1024
DIGEST_BYTES = 20
BATCH_BYTES = 16_000_000
# Checkpoints never take the last of the disk.
RESERVE_BYTES = 200_000_000


def digest_of(data: bytes) -> str:
    return blake3(data).hexdigest(DIGEST_BYTES)


def open_content(session: Session, digest: str) -> BinaryIO | None:
    row = session.sql("SELECT size, file, start, data FROM contents WHERE digest = ?", (digest,)).fetchone()
    if row is None:
        return None
    size, name, start, data = row
    if name is None:
        return io.BytesIO(data)
    try:
        if start is None:
            return open(session.files / name, "rb")
        with open(session.files / name, "rb") as pack:
            pack.seek(start)
            return io.BytesIO(pack.read(size))
    except FileNotFoundError:
        return None


class Intake:
    """Takes contents in. They are in the store once `write` has been called in a transaction.

    `check` raises if the work is no longer wanted. `refused` counts the bytes that found no room,
    and `full` says why once not even a small file does.
    """

    def __init__(self, session: Session, quota: float, check: Callable[[], None]) -> None:
        self.session = session
        self.check = check
        self.refused = 0
        self.full: str | None = None
        self._quota = quota
        self._taken = 0
        self._batch: dict[str, bytes] = {}
        self._batch_bytes = 0
        self._packing: Future[list[Row]] | None = None
        self._rows: list[Row] = []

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

    def _insert(self) -> None:
        rows, self._rows = self._rows + (self._packing.result() if self._packing else []), []
        self._packing = None
        self.session.many(
            "INSERT OR IGNORE INTO contents VALUES (?, ?, ?, ?, ?)", sorted(rows, key=itemgetter(0))
        )

    def _new_in_batch(self) -> dict[str, bytes]:
        batch, self._batch, self._batch_bytes = self._batch, {}, 0
        query = "SELECT digest FROM contents WHERE digest IN (SELECT value FROM json_each(?))"
        for (digest,) in self.session.sql(query, (json.dumps(list(batch)),)):
            del batch[digest]
        return batch

    def _pack_batch(self) -> None:
        """The disk takes one batch while the next is being read."""
        if self._packing:
            self._packing.result()
            with self.session.writing():
                self._insert()
        packer = ThreadPoolExecutor(1)
        self._packing = packer.submit(rows_for, self.session, self._new_in_batch())
        packer.shutdown(wait=False)

    def write(self) -> None:
        self._insert()
        if self._batch:
            self._rows = rows_for(self.session, self._new_in_batch())
            self._insert()

    def take_bytes(self, data: bytes) -> str:
        digest, size = digest_of(data), len(data)
        if digest in self._batch:
            return digest
        if self._fits(size):
            self._batch[digest] = data
            self._taken += size
            self._batch_bytes += size
            if self._batch_bytes > BATCH_BYTES:
                self._pack_batch()
        elif not self.session.value("SELECT 1 FROM contents WHERE digest = ?", digest):
            self.full = self._room[1]
            raise self._refuse(size)
        return digest

    def take(self, source: int, size: int) -> str:
        if size <= SMALL and len(data := os.read(source, size + 1)) == size:
            return self.take_bytes(data)
        # A file that was only moved or touched is recognised without being written again.
        if self.session.value("SELECT 1 FROM contents WHERE file = digest AND size = ?", size):
            digest = self.hash(source)
            if self.session.value("SELECT 1 FROM contents WHERE digest = ?", digest):
                return digest
        if not self._fits(size):
            raise self._refuse(size)
        digest, size = self._copy(source)
        self._rows.append((digest, size, digest, None, None))
        self._taken += size
        return digest

    def hash(self, source: int) -> str:
        hasher = blake3()
        for chunk in chunks(source, self.check):
            hasher.update(chunk)
        return hasher.hexdigest(DIGEST_BYTES)

    def _copy(self, source: int) -> tuple[str, int]:
        """The hash is of the copy, so that it is right even if the file is being written to."""
        self.session.files.mkdir(exist_ok=True)
        scratch = str(self.session.files / f"{os.urandom(8).hex()}.tmp")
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
            os.replace(scratch, self.session.files / digest)
        finally:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(scratch)
        sync_folder(self.session.files)
        return digest, size
