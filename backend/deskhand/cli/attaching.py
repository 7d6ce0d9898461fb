"""Attaching files, folders and archives. The backend shares this home folder, so they go by the disk."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from deskhand.base import limits
from deskhand.base.entries import PIECE_BYTES, one_line
from deskhand.base.home import Home
from deskhand.base.limits import Parcel
from deskhand.base.problems import Problem
from deskhand.base.staging import Staging
from deskhand.cli.language import t
from deskhand.cli.terminal import tell


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = one_line(str(error.filename))
        raise Problem(
            f"Cannot attach {name} ({error.strerror}); name a file or folder that you can read.",
            f"无法附加 {name}（{error.strerror}），请指定可读取的文件或文件夹。",
        ) from error


def _files(root: str) -> list[tuple[str, int]]:
    """Stops one past the limit, so that a huge folder is refused at once."""
    files: list[tuple[str, int]] = []
    folders, skipped = [""], 0
    while folders and len(files) <= limits.FILES:
        inside = folders.pop()
        with os.scandir(os.path.join(root, inside)) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(f"{inside}{entry.name}/")
                elif entry.is_file(follow_symlinks=False):
                    files.append((inside + entry.name, entry.stat().st_size))
                else:
                    skipped += 1
    if skipped:
        left_out = t("Links and special files left out", "已略过的链接和特殊文件")
        tell(f"{left_out} ({one_line(root)}): {skipped}", "yellow")
    return files


def _parcel(path: str) -> Parcel:
    name, status = one_line(os.path.basename(os.path.abspath(path))), os.stat(path)
    if stat.S_ISDIR(status.st_mode):
        files = _files(path)
        return Parcel(name, sum(size for _, size in files), files)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, t("not a regular file", "不是普通文件"), path)
    return Parcel(name, status.st_size)


def check(paths: Sequence[str]) -> list[Parcel]:
    with _reading():
        parcels = list(map(_parcel, paths))
    limits.check_parcels(parcels)
    return parcels


def _pieces(path: str, parcel: Parcel) -> Iterator[bytes]:
    inside = [(os.path.join(path, name), size) for name, size in parcel.files or ()]
    for source, left in [(path, parcel.size)] if parcel.files is None else inside:
        with _reading(), open(source, "rb") as file:
            while piece := file.read(min(left, PIECE_BYTES)):
                left -= len(piece)
                yield piece


@contextmanager
def staged(paths: Sequence[str]) -> Iterator[list[str]]:
    """The ids of uploads, which are removed afterwards if no message took them."""
    staging, ids = Staging(Home.locate().path / "users" / "owner"), list[str]()
    try:
        for path, parcel in zip(paths, check(paths), strict=True):
            upload = staging.begin(parcel)
            ids.append(upload.id)
            with upload.data.open("wb") as data:
                data.writelines(_pieces(path, parcel))
        yield ids
    finally:
        staging.discard(ids)
