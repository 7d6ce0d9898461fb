"""A backup is a ZIP file of the home folder's data and a manifest. Both ways, it goes a piece at a time."""

import hashlib
import json
import os
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO

from pydantic import Field

from deskhand.base.archives import DAMAGE, LONGEST_LINK, METHODS
from deskhand.base.migrations import HEAD
from deskhand.base.problems import Problem
from deskhand.base.snapshots import need_room
from deskhand.protocol.shape import Shape
from deskhand.runtime.backups.parts import depth, is_data

FORMAT = 1
MANIFEST = "deskhand-backup.json"
LONGEST_MANIFEST = 16 * 2**20
PIECE_BYTES = 2**20
SAMPLE_BYTES = 2**16


class Secrets(Shape):
    """The vault's secrets by owner and name, and the files that hold any, in base64, by their paths."""

    vault: dict[str, dict[str, str]] = Field(default_factory=dict)
    files: dict[str, str] = Field(default_factory=dict)


class Manifest(Shape):
    """`sealed` is `Secrets` under a passphrase. `files` has those files under the master key."""

    format: int = FORMAT
    database: str = HEAD
    at: float
    home: str
    user_folder: str
    sealed: str | None = None
    files: dict[str, str] = Field(default_factory=dict)
    index: str = ""


def _index(entries: Iterable[zipfile.ZipInfo]) -> str:
    """ZIP has a checksum for each file, and none for the list of them."""
    digest = hashlib.sha256()
    for entry in entries:
        if entry.comment:
            digest.update(repr((entry.comment, entry.external_attr, entry.file_size, entry.CRC)).encode())
    return digest.hexdigest()


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self.zip = zipfile.ZipFile(file, "w", compresslevel=1)

    def add(self, name: str, status: os.stat_result, content: IO[bytes]) -> None:
        """The comment has the exact name and time, which ZIP's own fields cannot always hold."""
        start = content.read(SAMPLE_BYTES)
        shrinks = len(zlib.compress(start, 1)) < 0.9 * len(start)
        self.zip.compression = zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED
        shown = name.encode(errors="backslashreplace").decode() + "/" * stat.S_ISDIR(status.st_mode)
        with self.zip.open(shown, "w", force_zip64=True) as target:
            target.write(start)
            shutil.copyfileobj(content, target, PIECE_BYTES)
        entry = self.zip.filelist[-1]
        entry.external_attr = status.st_mode << 16
        entry.comment = json.dumps([name, status.st_mtime_ns]).encode()

    def finish(self, manifest: Manifest) -> None:
        manifest.index = _index(self.zip.filelist)
        self.zip.writestr(MANIFEST, manifest.model_dump_json())


def damaged(path: Path) -> Problem:
    return Problem(
        f"{path.name} is damaged or is not a Deskhand backup, so nothing was changed; choose another.",
        f"{path.name} 已损坏或不是 Deskhand 的备份，未做任何更改，请另选一个。",
    )


def unreadable(path: Path, error: OSError) -> Problem:
    cause = error.strerror or error
    return Problem(
        f"Cannot restore {path} ({cause}), so nothing was changed; check the file and the disk.",
        f"无法恢复 {path}（{cause}），未做任何更改，请检查该文件和磁盘。",
    )


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise damaged(path)
        with zipfile.ZipFile(path) as archive:
            if any(entry.compress_type not in METHODS for entry in archive.filelist):
                raise damaged(path)
            with archive.open(MANIFEST) as file:
                stated = json.loads(file.read(LONGEST_MANIFEST))
            if stated["format"] > FORMAT or stated["database"] > HEAD:
                raise Problem(
                    f"{path.name} was made by a newer Deskhand; update Deskhand to restore it.",
                    f"{path.name} 由更新版本的 Deskhand 创建，请先升级 Deskhand 再恢复。",
                )
            yield archive, Manifest.model_validate(stated)
    except (*DAMAGE, LookupError, TypeError) as error:
        raise damaged(path) from error
    except OSError as error:
        raise unreadable(path, error) from error


def manifest_of(path: Path) -> Manifest:
    with _opened(path) as (_, manifest):
        return manifest


def _place(folder: Path, name: str, is_link: bool) -> Path:
    names = name.split("/")
    leaves = os.name == "nt" and any(PureWindowsPath(one).parts != (one,) or ":" in one for one in names)
    if leaves or {"", ".", ".."} & set(names) or not is_data(names):
        raise ValueError(name)
    if is_link and (len(names) <= depth(names) or names[depth(names) - 1].lower() == "checkpoints"):
        raise ValueError(name)
    return folder.joinpath(*names)


def extract(path: Path, folder: Path) -> None:
    """Links come last, so that nothing is written through one."""
    with _opened(path) as (archive, manifest):
        if _index(archive.filelist) != manifest.index:
            raise damaged(path)
        entries = [entry for entry in archive.filelist if entry.comment]
        need_room(folder, sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=lambda entry: stat.S_ISLNK(entry.external_attr >> 16)):
            (name, changed), mode = json.loads(entry.comment), entry.external_attr >> 16
            target = _place(folder, name, stat.S_ISLNK(mode))
            if stat.S_ISLNK(mode) and os.path.realpath(target.parent) != str(target.parent):
                raise damaged(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(entry) as content:
                if stat.S_ISDIR(mode):
                    target.mkdir(mode & 0o777 | 0o700, exist_ok=True)
                elif stat.S_ISLNK(mode):
                    target.symlink_to(os.fsdecode(content.read(LONGEST_LINK)))
                else:
                    with target.open("xb") as file:
                        shutil.copyfileobj(content, file, PIECE_BYTES)
                        file.flush()
                        os.fsync(file.fileno())
                    os.utime(target, ns=(changed, changed))
                    target.chmod(mode & 0o777)
