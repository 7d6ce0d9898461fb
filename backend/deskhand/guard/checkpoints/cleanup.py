"""Freeing space: what is too old goes, and then the oldest until the store is well within its quota."""

import contextlib
import os
import shutil
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from deskhand.base.presence import Presence
from deskhand.guard.checkpoints.history import differences_of
from deskhand.guard.checkpoints.listings import drop_retired, retire
from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.checkpoints.packs import repack
from deskhand.guard.checkpoints.store import Session, unpack
from deskhand.guard.checkpoints.versions import content_of
from deskhand.guard.checkpoints.writers import Writers
from deskhand.protocol.safety import UndoSettings

DAY = 86_400
# The share of the quota above which space is freed, so that the next step finds room.
COMFORTABLE = 0.8
NOTABLE_GROWTH = 0.02


@dataclass
class Holder:
    """A run, or the listings under a folder, with the contents that it keeps alive."""

    used: float
    run: str | None = None
    root: bytes | None = None
    folders: list[bytes] = field(default_factory=list)
    digests: set[str] = field(default_factory=set)
    spared: bool = False


def quota_of(settings: UndoSettings) -> int:
    return settings.quota_mb * 2**20


def is_due(session: Session, settings: UndoSettings) -> bool:
    used, left, cleaned = session.sql("SELECT * FROM totals").fetchone()
    quota = quota_of(settings)
    crowded = used > max(COMFORTABLE * quota, left + NOTABLE_GROWTH * quota)
    return bool(crowded or abs(time.time() - cleaned) > DAY)


def _runs(session: Session) -> list[Holder]:
    writing = {run for (run,) in session.sql("SELECT run FROM writers WHERE ended IS NULL")}
    holders, latest = [], {}
    query = "SELECT id, conversation, ended, journal IS NOT NULL FROM runs ORDER BY ended"
    for id, conversation, ended, unfinished in session.sql(query).fetchall():
        entries = (entry for _, was, now in differences_of(session, id) for entry in (was, now) if entry)
        digests = {content_of(entry.version) for entry in entries}
        holders.append(Holder(ended, run=id, digests=digests, spared=unfinished or id in writing))
        if digests:
            latest[conversation] = holders[-1]
    for holder in latest.values():
        holder.spared = True
    return holders


def _folders(session: Session) -> list[Holder]:
    roots = {os.fsdecode(path): Holder(used, root=path) for path, used in session.sql("SELECT * FROM roots")}
    stray, in_use = Holder(0), Holder(0, spared=True)
    if roots:
        max(roots.values(), key=lambda holder: holder.used).spared = True
    for path, retired, data in session.sql("SELECT path, retired, data FROM listings"):
        name = os.fsdecode(path)
        around = (roots[place] for place in (name, *ancestors(name)) if place in roots)
        holder = max(around, key=lambda holder: holder.used, default=stray) if retired is None else in_use
        holder.folders.append(path)
        holder.digests.update(content_of(entry[0]) for entry in unpack(data).values())
    for (start,) in session.sql("SELECT start FROM steps").fetchall():
        snapshot = unpack(start)[1]
        in_use.digests.update(content_of(entry[0]) for entry in snapshot["entries"].values())
        for path, key in snapshot["listings"].items():
            data = session.value(
                "SELECT data FROM listings WHERE path = ? AND key = ?", os.fsencode(path), key
            )
            in_use.digests.update(content_of(entry[0]) for entry in unpack(data).values())
    return [*roots.values(), stray, in_use]


def _release(session: Session, holder: Holder) -> None:
    session.sql("DELETE FROM runs WHERE id = ?", (holder.run,))
    session.sql("DELETE FROM changes WHERE run = ?", (holder.run,))
    session.sql("DELETE FROM roots WHERE path = ?", (holder.root,))
    retire(session, holder.folders)


def _sweep(session: Session, settings: UndoSettings, oldest: float, needed: int) -> None:
    holders = sorted(_runs(session) + _folders(session), key=lambda holder: holder.used)
    sizes = defaultdict(int, session.sql("SELECT digest, size FROM contents"))
    wanted = Counter(digest for holder in holders for digest in holder.digests)
    used = sum(sizes[digest] for digest in wanted)
    spared = sum(sizes[digest] for digest in set().union(*(h.digests for h in holders if h.spared)))
    quota = quota_of(settings)
    # History is not given up for something that would not fit even then.
    limit = min(COMFORTABLE * quota, quota - needed if spared + needed <= quota else quota)
    for holder in holders:
        if not holder.spared and (holder.used < oldest or used > limit):
            _release(session, holder)
            wanted.subtract(holder.digests)
            used -= sum(sizes[digest] for digest in holder.digests if not wanted[digest])
    session.many("DELETE FROM contents WHERE digest = ?", [(d,) for d in sizes if not wanted[d]])


def clean_up(session: Session, presence: Presence, settings: UndoSettings, needed: int) -> None:
    """`needed` bytes have found no room. Does nothing while a checkpoint is being taken."""
    now, writers = time.time(), Writers(session, presence)
    oldest = now - settings.keep_days * DAY
    with session.writing(durable=True):
        if writers.anyone_storing():
            return
        writers.end_abandoned(before=oldest)
        drop_retired(session)
        _sweep(session, settings, oldest, needed)
        repack(session)
        drop_retired(session)
        session.sql("UPDATE totals SET left_by_cleaning = used, cleaned = ?", (now,))
    # Files go only once their rows have, and under the lock, so that nobody takes one up meanwhile.
    with session.writing():
        if not writers.anyone_storing():
            used = {name for (name,) in session.sql("SELECT DISTINCT file FROM contents")}
            for file in session.files.glob("*"):
                if file.name not in used:
                    with contextlib.suppress(OSError):
                        file.unlink()
    for parked in session.parked.glob("*"):
        if not session.value("SELECT 1 FROM runs WHERE id = ?", parked.name):
            shutil.rmtree(parked, ignore_errors=True)
    session.script("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(PASSIVE);")
