"""What previews keep between requests, each up to a limit past which the oldest goes."""

import secrets
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from deskhand.features.previews.opening import stamp
from deskhand.features.previews.rows import Rows

MOST_INDEXES = 32
MOST_TICKETS = 256
TICKET_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Ticket:
    """Lets a frame, which has no cookie, load a page and its files: their bytes and media types, by name."""

    load: Callable[[str], Awaitable[tuple[bytes, str] | None]]
    expires_at: float = field(default_factory=lambda: time.time() + TICKET_SECONDS)


class Kept:
    def __init__(self) -> None:
        self._indexes: dict[tuple[Path, str, bool], Rows] = {}
        self._tickets: dict[str, Ticket] = {}
        self._lock = threading.Lock()

    def rows(self, path: Path, file: BinaryIO, table: bool) -> Rows:
        key, usual = (path, stamp(file), table), "\t" if path.suffix.lower() == ".tsv" else ","
        with self._lock:
            rows = self._indexes.pop(key, None) or Rows(file, usual if table else None)
            self._indexes[key] = rows
            if len(self._indexes) > MOST_INDEXES:
                del self._indexes[next(iter(self._indexes))]
        return rows

    def issue(self, ticket: Ticket) -> str:
        code = secrets.token_urlsafe(24)
        self._tickets[code] = ticket
        if len(self._tickets) > MOST_TICKETS:
            del self._tickets[next(iter(self._tickets))]
        return code

    def ticket(self, code: str) -> Ticket | None:
        found = self._tickets.get(code)
        return found if found and found.expires_at > time.time() else None

    async def stop(self, conversation: str) -> None:
        """Stopping a run closes no preview."""

    async def close(self) -> None:
        """Nothing is held open."""
