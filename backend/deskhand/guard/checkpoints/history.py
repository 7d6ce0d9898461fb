"""What the store keeps of a run: the entries behind its changes, and how far a restore has come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.guard.checkpoints.store import Session, pack, unpack
from deskhand.guard.checkpoints.versions import Entry
from deskhand.protocol.changes import Direction

Difference = tuple[str, Entry | None, Entry | None]


@dataclass
class Journal:
    """A restore in progress. `modes` are those that folders must end with."""

    direction: Direction
    paths: set[str]
    modes: dict[str, int]


@dataclass
class Run:
    """`heads` are where HEADs pointed before it. `repositories` say when it made or destroyed each."""

    id: str
    conversation: str
    ended: float
    heads: dict[str, str]
    repositories: dict[str, float]
    journal: Journal | None = None


def find_run(session: Session, id: str) -> Run | None:
    row = session.sql("SELECT * FROM runs WHERE id = ?", (id,)).fetchone()
    if row is None:
        return None
    _, conversation, ended, heads, repositories, journal = row
    unfinished = Journal(*unpack(journal)) if journal else None
    return Run(id, conversation, ended, unpack(heads), unpack(repositories), unfinished)


def save_run(session: Session, run: Run) -> None:
    journal = run.journal and pack((run.journal.direction, run.journal.paths, run.journal.modes))
    row = run.id, run.conversation, run.ended, pack(run.heads), pack(run.repositories), journal
    session.sql("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)", row)


def add_differences(session: Session, run: str, differences: Sequence[Difference]) -> None:
    plain = [(path, was and tuple(was), now and tuple(now)) for path, was, now in differences]
    session.sql("INSERT INTO changes VALUES (?, ?)", (run, pack(plain)))


def differences_of(session: Session, run: str) -> Iterator[Difference]:
    for (data,) in session.sql("SELECT data FROM changes WHERE run = ? ORDER BY rowid", (run,)).fetchall():
        for path, was, now in unpack(data):
            yield path, was and Entry(*was), now and Entry(*now)
