"""A file's bytes, and a folder as a ZIP archive that is sent while it is made."""

import io
import os
import stat
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from deskhand.base.beneath import open_beneath
from deskhand.base.problems import Problem
from deskhand.features.workbench.listing import scanning
from deskhand.features.workbench.service import is_reachable
from deskhand.guard.workspace import Workspace

CHUNK = 1 << 20
LEFT_OUT = "LEFT OUT.txt"
EARLIEST, LATEST = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


def open_file(path: Path) -> BinaryIO:
    descriptor = open_beneath(path)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise Problem("That is not an ordinary file; choose another.", "这不是普通文件，请选择其他文件。")
    return open(descriptor, "rb")


def chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK):
            yield chunk


class _Outlet(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def _walk(workspace: Workspace, top: Path, left_out: list[Path]) -> Iterator[tuple[Path, BinaryIO | None]]:
    """Each folder, and each file opened."""
    ahead = [(top, True)]
    while ahead:
        path, is_folder = ahead.pop()
        try:
            if not is_folder:
                yield path, open_file(path)
            elif is_reachable(workspace, path):
                with scanning(path) as entries:
                    found = [(path / entry.name, entry.is_dir(follow_symlinks=False)) for entry in entries]
                ahead += sorted(found, reverse=True)
                yield path, None
        except (OSError, Problem):
            left_out.append(path)


def zipped(workspace: Workspace, folder: Path) -> Iterator[bytes]:
    """Links and whatever cannot be read are left out, and listed in a file of the archive."""

    def name_of(path: Path) -> str:
        # Some unpackers take a backslash for the end of a folder's name.
        name = path.relative_to(folder.parent).as_posix().replace("\\", "_")
        return os.fsencode(name).decode(errors="backslashreplace").replace("\\x", "%")

    outlet, left_out = _Outlet(), list[Path]()
    with zipfile.ZipFile(outlet, "w") as archive:
        for path, file in _walk(workspace, folder, left_out):
            if file is None:
                archive.mkdir(name_of(path), 0o755)
                continue
            status = os.fstat(file.fileno())
            when = time.localtime(max(status.st_mtime, 0))[:6]
            entry = zipfile.ZipInfo(name_of(path), min(max(when, EARLIEST), LATEST))
            entry.external_attr, entry.file_size = status.st_mode << 16, status.st_size
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as target:
                for chunk in chunks(file):
                    target.write(chunk)
                    if len(outlet.waiting) >= CHUNK:
                        yield outlet.take()
        if left_out:
            archive.writestr(LEFT_OUT, "".join(f"{name_of(path)}\n" for path in left_out))
    yield outlet.take()
