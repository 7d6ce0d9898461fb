"""Unpacking an archive that nobody vouches for."""

import io
import itertools
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from deskhand.base import zip_names
from deskhand.base.entries import Entry, Unfit, place, quoted, too_many
from deskhand.base.problems import Problem

LONGEST_LINK = 4096
LONGEST_INDEX = 8 * 2**20
ENCRYPTED_FLAG = 0x1
# Python inflates the other methods without a bound on memory.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGE = (EOFError, ValueError, RuntimeError, OverflowError, zlib.error, tarfile.TarError, zipfile.BadZipFile)


class _Bounded(io.BufferedReader):
    """zipfile reads an index whole, and one of millions of entries would fill the memory."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > LONGEST_INDEX:
            raise too_many()
        return super().read(size)


def unpack(archive: Path, folder: Path, most_bytes: int) -> None:
    """A program's zip or tar file into a new folder. It may hold links that stay inside."""
    with _naming(archive.name):
        if tarfile.is_tarfile(archive):
            with tarfile.open(archive) as tar:
                place(_tar_entries(tar), folder, most_bytes, links=True)
        else:
            _unzip(archive, folder, most_bytes, links=True)


def unzip(archive: Path, name: str, folder: Path, most_bytes: int) -> None:
    """A person's ZIP file, which they know by `name`, into a new folder. It may hold no links."""
    with _naming(name):
        _unzip(archive, folder, most_bytes, links=False)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Unfit as why:
        raise Problem(f"{name} cannot be unpacked: {why.en}.", f"无法解压 {name}：{why.zh}。") from why
    except OSError as error:
        cause = error.strerror or error
        raise Problem(
            f"{name} cannot be unpacked ({cause}); unpack it yourself.",
            f"无法解压 {name}（{cause}），请自行解压。",
        ) from error
    except DAMAGE as error:
        raise Problem(
            f"{name} cannot be unpacked: it is damaged, or is not what it declares; get it again.",
            f"无法解压 {name}：文件已损坏，或内容与声明不符，请重新获取。",
        ) from error


def _tar_entries(tar: tarfile.TarFile) -> Iterator[Entry]:
    for member in tar:
        if member.isfile():
            yield Entry(member.name, member.size, member.mode, partial(tar.extractfile, member))
        elif member.issym() or member.isdir():
            yield Entry(member.name, target=member.linkname if member.issym() else None)
        else:
            raise Unfit(
                f"{quoted(member.name)} is not a regular file; get it again from its makers",
                f"{quoted(member.name)} 不是普通文件，请从官方重新获取",
            )


def _unzip(archive: Path, folder: Path, most_bytes: int, *, links: bool) -> None:
    with _Bounded(io.FileIO(archive)) as file, zipfile.ZipFile(file) as zipped:
        _check_zip(zipped.infolist())
        place(_zip_entries(zipped), folder, most_bytes, links=links)


def _check_zip(infos: list[zipfile.ZipInfo]) -> None:
    if any(info.flag_bits & ENCRYPTED_FLAG for info in infos):
        raise Unfit("it is encrypted; pack it again without a password", "它已加密，请去掉密码后重新打包")
    if any(info.compress_type not in METHODS for info in infos):
        raise Unfit(
            "its compression method is not Deflate; pack it again as an ordinary ZIP file",
            "它的压缩方法不是 Deflate，请重新打包为普通 ZIP 文件",
        )
    for first, second in itertools.pairwise(sorted(infos, key=lambda info: info.header_offset)):
        if first.header_offset + first.compress_size >= second.header_offset:
            raise Unfit(
                "its entries overlap, as a ZIP bomb's do; get it from another source",
                "其中的条目相互重叠，疑似压缩炸弹，请从其他来源获取",
            )


def _zip_entries(zipped: zipfile.ZipFile) -> Iterator[Entry]:
    for info, name in zip(zipped.infolist(), zip_names.names(zipped.infolist()), strict=True):
        mode = info.external_attr >> 16
        if name.startswith("__MACOSX/") or name.rpartition("/")[2] == ".DS_Store":
            continue
        if stat.S_ISLNK(mode):
            with zipped.open(info) as link:
                yield Entry(name, target=link.read(LONGEST_LINK).decode())
        elif name.endswith(("/", "\\")):
            yield Entry(name)
        else:
            yield Entry(name, info.file_size, mode, partial(zipped.open, info))
