"""Copying a file of any size: shared blocks where the filesystem has them, and holes kept as holes."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

CHUNK = 1 << 20
FICLONE = 0x40049409
_ZEROS = bytes(CHUNK)


def chunks(source: int, check: Callable[[], None] = lambda: None) -> Iterator[bytes]:
    os.lseek(source, 0, os.SEEK_SET)
    while chunk := os.read(source, CHUNK):
        check()
        yield chunk


def write_sparsely(target: BinaryIO, chunk: bytes) -> None:
    """The caller ends with `truncate`, in case the file ends in a hole."""
    if chunk == _ZEROS:
        target.seek(CHUNK, os.SEEK_CUR)
    else:
        target.write(chunk)


def clone(source: int, name: str, folder: int | None = None) -> bool:
    """Make a new file that shares the source's blocks. False, and no file, where that cannot be done."""
    if sys.platform == "darwin":
        import ctypes

        here = -2 if folder is None else folder
        return bool(ctypes.CDLL(None).fclonefileat(source, here, os.fsencode(name), 0) == 0)
    if sys.platform == "linux":
        import fcntl

        with create(name, folder) as target:
            try:
                fcntl.ioctl(target, FICLONE, source)
            except OSError:
                os.unlink(name, dir_fd=folder)
            else:
                return True
    return False


def create(name: str, folder: int | None = None) -> BinaryIO:
    return open(name, "xb", opener=lambda path, flags: os.open(path, flags, 0o600, dir_fd=folder))


def sync_folder(path: Path) -> None:
    """Makes the names in it durable. Windows has no way to, and no need."""
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
