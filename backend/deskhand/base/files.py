"""Writing a file so that a crash leaves either the old content or the new."""

import contextlib
import os
import stat
from pathlib import Path

from deskhand.base.beneath import beneath


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    write_resolved(Path(os.path.realpath(path)), data, private=private)


def write_resolved(path: Path, data: bytes, *, private: bool = False) -> None:
    """Follows no link, and makes missing folders. A file keeps its mode and, if we may, its owner."""
    try:
        with beneath(path, create=True) as (name, folder):
            _replace(name, folder, data, private)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _replace(name: str, folder: int | None, data: bytes, private: bool) -> None:
    try:
        before = None if private else os.lstat(name, dir_fd=folder)
    except FileNotFoundError:
        before = None
    scratch = os.path.join(os.path.dirname(name), f".deskhand-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if private or before else 0o666
    try:
        with open(
            scratch, "xb", opener=lambda path, flags: os.open(path, flags, mode, dir_fd=folder)
        ) as file:
            file.write(data)
            file.flush()
            if before and stat.S_ISREG(before.st_mode) and hasattr(os, "fchown"):
                with contextlib.suppress(PermissionError):
                    os.fchown(file.fileno(), before.st_uid, before.st_gid)
                os.fchmod(file.fileno(), stat.S_IMODE(before.st_mode))
            os.fsync(file.fileno())
        os.replace(scratch, name, src_dir_fd=folder, dst_dir_fd=folder)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(scratch, dir_fd=folder)
