"""Many small contents in one file, which is written once, where the database would write each twice."""

import contextlib
import os
from collections.abc import Mapping

from deskhand.guard.checkpoints.copying import create, sync_folder
from deskhand.guard.checkpoints.store import Session

# A row of `contents`: the digest and size, then the file and place in it, or else the data.
Row = tuple[str, int, str | None, int | None, bytes | None]
WORTH_A_FILE = 1_000_000
LIVE_SHARE = 0.75


def rows_for(session: Session, batch: Mapping[str, bytes]) -> list[Row]:
    """Whatever file the rows name is on the disk. Uses no SQL, so any thread may call it."""
    if sum(map(len, batch.values())) >= WORTH_A_FILE:
        name = f"{os.urandom(8).hex()}.pack"
        # If this fails, the database either takes the data or says why not. Clean-up removes the remains.
        with contextlib.suppress(OSError):
            session.files.mkdir(exist_ok=True)
            with create(str(session.files / name)) as file:
                file.write(b"".join(batch.values()))
                file.flush()
                os.fsync(file.fileno())
            sync_folder(session.files)
            rows: list[Row] = []
            start = 0
            for digest, data in batch.items():
                rows.append((digest, len(data), name, start, None))
                start += len(data)
            return rows
    return [(digest, len(data), None, None, data) for digest, data in batch.items()]


def repack(session: Session) -> None:
    """Moves what is left of packs that are largely dead, so that they can be deleted."""
    query = "SELECT file, sum(size) FROM contents WHERE start IS NOT NULL GROUP BY file"
    sparse = []
    for name, live in session.sql(query).fetchall():
        with contextlib.suppress(FileNotFoundError):
            if live < LIVE_SHARE * os.path.getsize(session.files / name):
                sparse.append(name)
    for name in sparse:
        data = (session.files / name).read_bytes()
        places = session.sql("SELECT digest, start, size FROM contents WHERE file = ?", (name,))
        rows = rows_for(session, {digest: data[start : start + size] for digest, start, size in places})
        query = "UPDATE contents SET file = ?, start = ?, data = ? WHERE digest = ?"
        session.many(query, [(*row[2:], row[0]) for row in rows])
