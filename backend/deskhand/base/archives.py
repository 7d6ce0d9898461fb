"""Unpacking a downloaded archive: only regular files and links that stay inside, up to a size."""

import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO

from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size

MOST_ENTRIES = 10_000
LONGEST_LINK = 4096


@dataclass(frozen=True)
class _Entry:
    """A file can be `opened`; a link has a `target`; a folder has neither."""

    name: str
    size: int = 0
    mode: int = 0
    opened: Callable[[], IO[bytes] | None] | None = None
    target: str | None = None


def unpack(archive: Path, folder: Path, most_bytes: int) -> None:
    """A zip or tar file into a new folder, which is gone again if anything is refused."""
    folder.mkdir(parents=True)
    try:
        _place(_entries(archive), folder.resolve(), most_bytes)
    except (
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
        zlib.error,
        tarfile.TarError,
        zipfile.BadZipFile,
    ) as error:
        shutil.rmtree(folder)
        cause = (getattr(error, "strerror", None) or str(error))[:200]
        raise Problem(
            f"{archive.name} cannot be unpacked ({cause}); get it again from its makers.",
            f"无法解压 {archive.name}（{cause}），请从官方重新获取。",
        ) from error


def _entries(archive: Path) -> Iterator[_Entry]:
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.isfile():
                    yield _Entry(member.name, member.size, member.mode, partial(tar.extractfile, member))
                elif member.issym() or member.isdir():
                    yield _Entry(member.name, target=member.linkname if member.issym() else None)
                else:
                    raise ValueError(f"{member.name!r} is not a regular file")
        return
    if not zipfile.is_zipfile(archive):
        raise ValueError("not a zip or tar file")
    with zipfile.ZipFile(archive) as zipped:
        for info in zipped.infolist():
            mode = info.external_attr >> 16
            if stat.S_ISLNK(mode):
                with zipped.open(info) as link:
                    yield _Entry(info.filename, target=link.read(LONGEST_LINK).decode())
            else:
                opened = None if info.is_dir() else partial(zipped.open, info)
                yield _Entry(info.filename, info.file_size, mode, opened)


def _place(entries: Iterator[_Entry], root: Path, most_bytes: int) -> None:
    links: dict[Path, str] = {}
    size = 0
    for count, entry in enumerate(entries):
        size += entry.size
        if size > most_bytes or count >= MOST_ENTRIES:
            raise ValueError(f"over {byte_size(most_bytes)} or {MOST_ENTRIES:,} files")
        name = PureWindowsPath(entry.name)  # which knows both kinds of slash, and drives
        if name.anchor or ".." in name.parts or ":" in entry.name:
            raise ValueError(f"{entry.name!r} leads outside")
        path = root.joinpath(*name.parts)
        if entry.target is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            links[path] = entry.target
        elif entry.opened and (reader := entry.opened()):
            path.parent.mkdir(parents=True, exist_ok=True)
            with reader, path.open("xb") as writer:
                shutil.copyfileobj(reader, writer)
            path.chmod(0o755 if entry.mode & 0o111 else 0o644)
    # Links come last, when every folder is a real one, so nothing is ever written through a link.
    for path, target in links.items():
        path.symlink_to(target)
    for path, target in links.items():
        if os.path.isabs(target) or not Path(os.path.realpath(path)).is_relative_to(root):
            raise ValueError(f"the link {path.name!r} leads outside")
