"""Putting right what a hook, or a git that was killed, can leave in a repository."""

import contextlib
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from deskhand.base.beneath import beneath
from deskhand.features.git.repository import Repository
from deskhand.guard.sandbox.layout import real


def _links(repository: Repository) -> set[Path]:
    places = (found for store in repository.stores for found in (*store.iterdir(), *store.glob("logs/**/*")))
    return set(filter(Path.is_symlink, places))


def _remove(paths: set[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError), beneath(path) as (name, folder):
            os.unlink(name, dir_fd=folder)


def _restore(repository: Repository, head: bytes) -> None:
    """Git passes over a broken `.git`, and may then take a `config` in the working tree for its own."""
    for path in (repository.common / "objects", repository.common / "refs"):
        if not path.is_dir():
            _remove({path})
            with beneath(path) as (name, folder):
                os.mkdir(name, dir_fd=folder)
        elif real(path) == path and not os.access(path, os.X_OK):
            path.chmod(stat.S_IRWXU)
    if head and not repository.head():
        _remove({path := repository.own / "HEAD"})
        with beneath(path) as (name, folder):
            shutil.rmtree(name, ignore_errors=True, dir_fd=folder)
            with open(
                os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=folder), "wb"
            ) as file:
                file.write(head)


@contextlib.contextmanager
def kept_whole(repository: Repository) -> Iterator[None]:
    head, links, locks = repository.head(), _links(repository), set(repository.own.glob("*.lock"))
    try:
        yield
    except BaseException:
        # Git was killed, and its locks would stop every later git.
        _remove(set(repository.own.glob("*.lock")) - locks)
        raise
    finally:
        # The user's git would write through them.
        _remove(_links(repository) - links)
        _restore(repository, head)
