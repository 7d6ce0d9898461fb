"""Where a repository's HEAD points, read from its files, since git may not be installed."""

import contextlib
import os
from collections.abc import Iterable

from deskhand.guard.checkpoints.names import ancestors
from deskhand.guard.checkpoints.reading import OPEN
from deskhand.guard.sensitive import REPOSITORY

MAX_BYTES = 50_000_000


def _read(*parts: str) -> str:
    with contextlib.suppress(OSError, ValueError):
        file = os.open(os.path.join(*parts), OPEN)
        try:
            return os.read(file, min(os.fstat(file).st_size, MAX_BYTES)).decode(errors="replace").strip()
        finally:
            os.close(file)
    return ""


def head_of(repository: str) -> str:
    """Empty if there is no repository."""
    if (pointer := _read(repository)).startswith("gitdir:"):
        repository = os.path.join(os.path.dirname(repository), pointer.removeprefix("gitdir:").strip())
    head = _read(repository, "HEAD")
    if not head.startswith("ref:"):
        return head
    ref = head.removeprefix("ref:").strip()
    common = os.path.join(repository, _read(repository, "commondir"))
    commit = _read(common, ref) or _read(common, "reftable", "tables.list")
    if not commit:
        commit = (_read(common, "packed-refs") + "\n").partition(f" {ref}\n")[0].rpartition("\n")[2]
    return f"{ref} {commit}"


def enclosing(folder: str) -> str | None:
    """The `.git` of the repository that this folder belongs to."""
    candidates = (os.path.join(place, REPOSITORY) for place in (folder, *ancestors(folder)))
    return next(filter(os.path.lexists, candidates), None)


def heads_of(repositories: Iterable[str]) -> dict[str, str]:
    return {repository: head for repository in repositories if (head := head_of(repository))}


def has_moved(heads: dict[str, str]) -> bool:
    return any(head != heads[repository] for repository, head in heads_of(heads).items())
