"""Folders that a tool can make again, known by their markers and never by name alone."""

import contextlib
import os
from collections.abc import Container

from deskhand.guard.checkpoints.folders import Folder
from deskhand.guard.checkpoints.reading import OPEN

CACHE_TAG, ENVIRONMENT, PACKAGES, MANIFEST = "CACHEDIR.TAG", "pyvenv.cfg", "node_modules", "package.json"
ENVIRONMENT_PARTS = {
    *("bin", "scripts", "lib", "lib64", "include", "share", "etc", "man", "__pycache__"),
    *(ENVIRONMENT, CACHE_TAG.lower(), ".gitignore", ".lock", ".ds_store"),
}
CACHE_SIGNATURE = b"Signature: 8a477f597d28d172789f06886806bc55"


def _start(folder: Folder, name: str) -> bytes:
    with contextlib.suppress(OSError):
        file = os.open(folder.at(name), OPEN, dir_fd=folder.descriptor)
        try:
            return os.read(file, len(CACHE_SIGNATURE))
        finally:
            os.close(file)
    return b""


def holds_work(folder: Folder) -> bool:
    """Whether a Python environment is also a project's folder, as after `python -m venv .`."""
    names = {name.lower() for name in (*folder.files, *folder.folders)}
    return ENVIRONMENT in names and not names <= ENVIRONMENT_PARTS


def is_regenerable(folder: Folder, siblings: Container[str]) -> bool:
    if ENVIRONMENT in folder.files:
        return not holds_work(folder)
    if CACHE_TAG in folder.files and _start(folder, CACHE_TAG) == CACHE_SIGNATURE:
        return True
    return os.path.basename(folder.path) == PACKAGES and MANIFEST in siblings


def marked_by(path: str) -> str | None:
    """The folder that a file at this path could make regenerable."""
    parent, name = os.path.split(path)
    if name == MANIFEST:
        return os.path.join(parent, PACKAGES)
    return parent if name in (CACHE_TAG, ENVIRONMENT) else None


def identity(status: os.stat_result) -> str:
    """Stays the same when a file or folder is moved, and tells it from a later owner of its inode."""
    return f"{status.st_ino:x}-{status.st_mtime_ns:x}"
