"""Copying and removing a folder in which programs have worked, and so left pipes and read-only folders."""

import contextlib
import errno
import os
import shutil
import stat
from pathlib import Path


def _copy_file(source: str, target: str) -> None:
    if stat.S_ISREG(os.lstat(source).st_mode):  # a socket or a pipe holds nothing
        shutil.copyfile(source, target)
        with open(target, "rb+") as file:
            os.fsync(file.fileno())
        shutil.copystat(source, target)


def copy_tree(source: Path, target: Path, *, merge: bool = False) -> None:
    try:
        shutil.copytree(source, target, symlinks=True, copy_function=_copy_file, dirs_exist_ok=merge)
    except shutil.Error as error:
        raise OSError(errno.EIO, error.args[0][0][2]) from error


def remove_tree(folder: Path) -> None:
    for top, _, _ in os.walk(folder):  # a read-only folder would keep its files
        with contextlib.suppress(OSError):
            os.chmod(top, 0o700)
    shutil.rmtree(folder, ignore_errors=True)
