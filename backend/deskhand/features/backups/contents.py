"""Putting the home folder's data into a backup while it is in use."""

import io
import os
import sqlite3
import stat
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path

from deskhand.base.home import Home
from deskhand.base.snapshots import connect, need_room, size_of, snapshot
from deskhand.runtime.backups.archive import Writer
from deskhand.runtime.backups.parts import parts

DATABASES = (".db", ".sqlite", ".sqlite3")
JOURNALS = ("-wal", "-shm", "-journal")
# What is in these was made by people and their programs, and is copied byte for byte.
PLAIN = ("workspaces", "conversations")


def _is_regenerable(folder: Path) -> bool:
    if folder.name == "node_modules":
        return (folder.parent / "package.json").exists()
    return folder.name in (".venv", "venv") and (folder / "pyvenv.cfg").exists()


def _walk(path: Path, status: os.stat_result, in_workspace: bool) -> Iterator[tuple[Path, os.stat_result]]:
    """A database comes before the folders beside it, so every file that its rows name is there by then."""
    if stat.S_ISDIR(status.st_mode) and in_workspace and _is_regenerable(path):
        return
    yield path, status
    if stat.S_ISDIR(status.st_mode):
        with suppress(FileNotFoundError):
            for inner in sorted(path.iterdir(), key=lambda inner: (inner.suffix not in DATABASES, inner)):
                with suppress(FileNotFoundError):
                    yield from _walk(inner, inner.lstat(), in_workspace)


def _add_database(writer: Writer, home: Home, path: Path, name: str) -> bool:
    """False if it is no SQLite file after all."""
    scratch = home.backups / ".snapshot.tmp"
    try:
        scratch.unlink(missing_ok=True)
        need_room(home.backups, size_of(path))
        snapshot(path, scratch)
        if path == home.database:
            with closing(connect(scratch)) as copy:
                copy.executescript("PRAGMA secure_delete=ON; DELETE FROM sessions")
        with scratch.open("rb") as content:
            writer.add(name, path.stat(), content)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB or path == home.database:
            raise
        return False
    finally:
        scratch.unlink(missing_ok=True)
    return True


def _add(writer: Writer, home: Home, path: Path, status: os.stat_result, plain: bool) -> None:
    name = path.relative_to(home.path).as_posix()
    if stat.S_ISDIR(status.st_mode):
        writer.add(name, status, io.BytesIO())
    elif stat.S_ISLNK(status.st_mode):
        writer.add(name, status, io.BytesIO(os.fsencode(os.readlink(path))))
    elif stat.S_ISREG(status.st_mode):
        if not plain and (path.name == "creation.lock" or path.name.endswith(JOURNALS)):
            return
        if plain or path.suffix not in DATABASES or not _add_database(writer, home, path, name):
            with path.open("rb") as content:
                writer.add(name, status, content)


def add_all(writer: Writer, home: Home, public: Mapping[str, bytes]) -> None:
    """The database is first, as the log names only files that are already written.

    `public` stands in for files with secrets. A part that is a link is followed, and links in one are kept.
    """
    for part in sorted((home.path / name for name in parts(home.path)), key=lambda p: p != home.database):
        if not part.exists() or part.name in ("moving.json", "config.toml.broken"):
            continue
        if (name := part.relative_to(home.path).as_posix()) in public:
            writer.add(name, part.stat(), io.BytesIO(public[name]))
            continue
        for path, status in _walk(part, part.stat(), part.name == "workspaces"):
            with suppress(FileNotFoundError):
                _add(writer, home, path, status, part.name in PLAIN)
