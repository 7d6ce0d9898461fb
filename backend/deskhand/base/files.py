"""Writing a file so that a crash leaves either the old content or the new."""

import contextlib
import os
import stat
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """An existing file keeps its mode and, where we may set it, its owner."""
    try:
        before = path.stat()
    except FileNotFoundError:
        before = None
    scratch = path.with_name(f".deskhand-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if private or before else 0o666
    try:
        with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if before and not private:
            if hasattr(os, "chown"):
                with contextlib.suppress(PermissionError):
                    os.chown(scratch, before.st_uid, before.st_gid)
            scratch.chmod(stat.S_IMODE(before.st_mode))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
