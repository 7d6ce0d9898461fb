"""The entries of each folder's files, as last seen.

A listing that is replaced is retired, and lasts only as long as the steps that may have seen it. History
holds changes and no listings, so the store grows with what changed.
"""

import os
from typing import Any, NamedTuple

from blake3 import blake3

from deskhand.guard.checkpoints.store import Session, pack, unpack

# Entries as plain tuples, which is how they are stored.
Listing = dict[str, tuple[Any, ...]]


class Known(NamedTuple):
    """`stamp` sums up the stat data of all the files. It is None if that cannot vouch for them."""

    key: bytes
    stamp: bytes | None


class Listings:
    """One that is to `remember` keeps what it reads and makes in memory, for comparing afterwards."""

    def __init__(self, session: Session, *, remember: bool = False) -> None:
        self.known: dict[str, Known] = {}
        self._session = session
        self._remember = remember
        self._new: list[tuple[bytes, bytes, bytes | None, bytes]] = []
        self._recent: dict[bytes, Listing] = {}

    def load(self, root: str) -> dict[str, int]:
        """Returns the folders that have a stamp, with the size of each one's listing."""
        path, sizes = os.fsencode(root), {}
        query = (
            "SELECT path, key, stamp, length(data) FROM listings "
            "WHERE retired IS NULL AND path >= ? AND path < ?"
        )
        separator = ord(os.sep)
        for bounds in ((path, path + b"\0"), (path + bytes([separator]), path + bytes([separator + 1]))):
            for found, key, stamp, size in self._session.sql(query, bounds):
                self.known[folder := os.fsdecode(found)] = Known(key, stamp)
                if stamp:
                    sizes[folder] = size
        return sizes

    def get(self, path: str, key: bytes | None) -> Listing:
        if key is None:
            return {}
        if (listing := self._recent.get(key)) is None:
            query = "SELECT data FROM listings WHERE path = ? AND key = ?"
            listing = unpack(self._session.value(query, os.fsencode(path), key))
            if self._remember:
                self._recent[key] = listing
        return listing

    def current(self, path: str) -> Listing:
        query = "SELECT data FROM listings WHERE retired IS NULL AND path = ?"
        data = self._session.value(query, os.fsencode(path))
        return unpack(data) if data else {}

    def put(self, path: str, listing: Listing, stamp: bytes | None) -> bytes:
        data = pack(listing)
        key = blake3(data).digest(16)
        if self._remember:
            self._recent[key] = listing
        if self.known.get(path) != (key, stamp):
            self._new.append((os.fsencode(path), key, stamp, data))
        return key

    def write(self, gone: set[str]) -> None:
        retire(self._session, [*map(os.fsencode, gone), *(row[0] for row in self._new)])
        self._session.many("INSERT OR REPLACE INTO listings VALUES (?, ?, ?, NULL, ?)", self._new)


def retire(session: Session, paths: list[bytes]) -> None:
    session.many(
        "UPDATE listings SET retired = (SELECT coalesce(max(id), 0) FROM writers) "
        "WHERE retired IS NULL AND path = ?",
        [(path,) for path in paths],
    )


def drop_retired(session: Session) -> None:
    oldest = session.value(
        "SELECT min(id) FROM writers WHERE storing IS NOT NULL OR id IN (SELECT writer FROM steps)"
    )
    session.sql("DELETE FROM listings WHERE retired < ?", (oldest or 2**62,))
