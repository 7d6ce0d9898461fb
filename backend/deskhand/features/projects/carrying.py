"""Carrying dated folders from one place to another, so that a crash at any moment loses no file.

Until the journal says `arrived`, the move can be taken back: renamed folders are renamed again, and copies,
which wait in a folder of their own, are dropped. From then on it can only be completed.
"""

import contextlib
import errno
import os
from pathlib import Path

from pydantic import Field

from deskhand.base.trees import copy_tree, remove_tree
from deskhand.protocol.shape import Shape

STAGING = ".deskhand-moving"


class Journey(Shape):
    source: Path
    target: Path
    names: list[str]
    copied: list[str] = Field(default_factory=list)
    arrived: bool = False


def _fail(error: OSError) -> None:
    raise error


def _marks(folder: Path) -> dict[str, tuple[int, int]]:
    paths = (os.path.join(top, name) for top, _, names in os.walk(folder, onerror=_fail) for name in names)
    return {path: (status.st_size, status.st_mtime_ns) for path in paths if (status := os.lstat(path))}


def _sync_folder(path: str | Path) -> None:
    if os.name != "nt":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy(source: Path, target: Path) -> None:
    before = _marks(source)
    copy_tree(source, target)
    if _marks(source) != before:
        raise OSError(errno.EBUSY, f"{source.name} changed while it was being copied")
    for folder in (*(top for top, _, _ in os.walk(target)), str(target.parent)):
        _sync_folder(folder)


def set_out(journey: Journey) -> None:
    for name in journey.names:
        if not (journey.source / name).exists():
            continue
        try:
            os.rename(journey.source / name, journey.target / name)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            _copy(journey.source / name, journey.target / STAGING / name)
            journey.copied.append(name)
    _sync_folder(journey.target)


def turn_back(journey: Journey) -> None:
    remove_tree(journey.target / STAGING)
    for name in journey.names:
        if (journey.target / name).is_dir():
            with contextlib.suppress(FileNotFoundError):
                os.rmdir(journey.source / name)  # made again, empty, by a look at its conversation
            os.rename(journey.target / name, journey.source / name)


def unload(journey: Journey) -> None:
    for name in journey.copied:
        if (journey.target / STAGING / name).exists():
            os.rename(journey.target / STAGING / name, journey.target / name)
    _sync_folder(journey.target)


def clear_behind(journey: Journey) -> None:
    for name in journey.copied:
        if (journey.target / name).is_dir():
            remove_tree(journey.source / name)
    for folder in (*(journey.source / name for name in journey.names), journey.target / STAGING):
        with contextlib.suppress(OSError):
            folder.rmdir()
