"""Keeping the store in step with a folder that has moved, or a conversation that is gone."""

import contextlib
import os
from collections.abc import Callable, Collection, Iterator

from deskhand.base.account import Account
from deskhand.guard.checkpoints.history import find_run, save_run
from deskhand.guard.checkpoints.store import Session, Store, pack, unpack


@contextlib.contextmanager
def _session(account: Account) -> Iterator[Session]:
    store = Store(account.folder / "checkpoints")
    with contextlib.closing(store), store.session() as session:
        yield session


def drop_runs(account: Account, runs: Collection[str]) -> None:
    """The next clean-up frees the contents that only they kept."""
    with _session(account) as session, session.writing(durable=True):
        session.many("DELETE FROM runs WHERE id = ?", [(run,) for run in runs])
        session.many("DELETE FROM changes WHERE run = ?", [(run,) for run in runs])


def empty_journal(account: Account) -> None:
    """It has old copies of the pages that a clean-up freed."""
    with _session(account) as session:
        session.script("PRAGMA busy_timeout = 1000; PRAGMA wal_checkpoint(TRUNCATE);")


def repoint_runs(account: Account, runs: Collection[str], moved: Callable[[str], str]) -> None:
    """Listings are left to age out: a folder's first checkpoint in its new place makes new ones."""
    with _session(account) as session, session.writing(durable=True):
        for run in filter(None, (find_run(session, id) for id in runs)):
            run.heads = {moved(path): head for path, head in run.heads.items()}
            run.repositories = {moved(path): since for path, since in run.repositories.items()}
            if journal := run.journal:
                journal.paths = set(map(moved, journal.paths))
                journal.modes = {moved(path): mode for path, mode in journal.modes.items()}
            save_run(session, run)
            for row, data in session.sql(
                "SELECT rowid, data FROM changes WHERE run = ?", (run.id,)
            ).fetchall():
                differences = [(moved(path), was, now) for path, was, now in unpack(data)]
                session.sql("UPDATE changes SET data = ? WHERE rowid = ?", (pack(differences), row))
        planted = [os.fsdecode(path) for (path,) in session.sql("SELECT path FROM planted")]
        session.many("INSERT OR IGNORE INTO planted VALUES (?)", [(os.fsencode(moved(p)),) for p in planted])
