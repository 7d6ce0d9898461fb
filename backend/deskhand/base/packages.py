"""Getting a folder, ZIP file or repository that nobody vouches for, so that it can be shown, then installed.

Nothing in it is run, and what is staged holds only folders and regular files.
"""

import asyncio
import contextlib
import hashlib
import os
import re
import shutil
import time
from collections.abc import AsyncIterable, Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from deskhand.base import archives, package_git
from deskhand.base.account import Account
from deskhand.base.beneath import open_beneath
from deskhand.base.entries import Entry, Unfit, one_line, place
from deskhand.base.problems import Conflict, NotFound, Problem
from deskhand.base.sizes import byte_size
from deskhand.base.text import storable

MOST_BYTES = 200_000_000
KEPT_SECONDS = 24 * 3600
CLUTTER = (".git", ".DS_Store", "__pycache__")
_ID = re.compile(r"[0-9a-f]{16}")


@dataclass(frozen=True)
class File:
    path: str
    size: int
    executable: bool
    sha256: str


@dataclass(frozen=True)
class Package:
    """`folder` holds the contents, without any folder that only wraps them. Its name is the source's."""

    id: str
    folder: Path
    files: list[File]
    digest: str


def _opened(path: Path) -> IO[bytes]:
    return open(open_beneath(path), "rb")


def entries(folder: Path, prefix: str = "") -> Iterator[Entry]:
    """The regular files under a resolved folder, in order. Links are left out."""
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        if item.name in CLUTTER:
            continue
        if item.is_dir(follow_symlinks=False):
            yield from entries(Path(item.path), f"{prefix}{item.name}/")
        elif item.is_file(follow_symlinks=False):
            status = item.stat()
            yield Entry(prefix + item.name, status.st_size, status.st_mode, partial(_opened, Path(item.path)))


def contents(folder: Path) -> list[File]:
    files = []
    for entry in entries(folder):
        with (folder / entry.name).open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        files.append(File(entry.name, entry.size, bool(entry.mode & 0o111), sha256))
    return files


def digest(files: list[File]) -> str:
    lines = (f"{file.sha256} {file.executable:d} {file.path}\0" for file in files)
    return hashlib.sha256(os.fsencode("".join(lines))).hexdigest()


def install(folder: Path, target: Path) -> None:
    """Copies what `contents` lists of a staged folder, in place of whatever `target` was."""
    fresh, old = (target.with_name(f".{os.urandom(6).hex()}") for _ in range(2))
    place(entries(folder), fresh, MOST_BYTES)
    with contextlib.suppress(FileNotFoundError):
        target.rename(old)
    fresh.rename(target)
    remove(old)


def remove(folder: Path) -> None:
    """Of a link, only the link."""
    folder.unlink() if folder.is_symlink() else shutil.rmtree(folder, ignore_errors=True)


class Packages:
    """One user's staging folders. Each is kept for a day, unless it is discarded."""

    def __init__(self, account: Account) -> None:
        self._account = account
        self._folder = account.folder / "cache/packages"

    async def fetch(self, source: str, environment: Mapping[str, str]) -> Package:
        """`source` is the full path of a folder or ZIP file, a ZIP file's address, or a git address."""
        source = source.strip()
        if re.fullmatch(r"https?://[^\s?#]+\.(zip|skill)(\?\S*)?", source, re.IGNORECASE):
            return await self.download(source, Path(source.partition("?")[0]).stem, environment)
        if remote := package_git.Remote.parse(source):
            return await self._stage(remote.name, partial(remote.export, environment, MOST_BYTES))
        path = self._local(source)
        name = path.name if path.is_dir() else path.stem
        return await self._stage(name, lambda _, folder: asyncio.to_thread(_copy, path, folder))

    async def download(self, url: str, name: str, environment: Mapping[str, str]) -> Package:
        """The ZIP file at this address."""
        from deskhand.base.web_files import ask, host_of

        async with ask("GET", url, environment) as response:
            if response.status_code != 200:
                said = f"{host_of(url)} ({response.status_code})"
                raise Problem(
                    f"{said} did not give the file; check the address.", f"{said} 未提供该文件，请检查地址。"
                )
            return await self.receive(name, response.aiter_bytes())

    async def receive(self, name: str, pieces: AsyncIterable[bytes]) -> Package:
        """A ZIP file as it arrives."""

        async def fill(scratch: Path, folder: Path) -> None:
            with (scratch / "zip").open("wb") as file:
                async for piece in pieces:
                    if file.write(piece) and file.tell() > MOST_BYTES:
                        most = byte_size(MOST_BYTES)
                        raise Unfit(f"it is larger than {most}; split it", f"它超过 {most}，请拆分")
            await asyncio.to_thread(archives.unzip, scratch / "zip", folder.name, folder, MOST_BYTES)

        return await self._stage(name, fill)

    def top(self, id: str) -> Path:
        """A package's `folder`."""
        folder = self._folder / id / "contents"
        if not (_ID.fullmatch(id) and folder.is_dir()):
            raise NotFound(
                "That download is no longer here; fetch it again.", "下载的内容已不存在，请重新获取。"
            )
        while len(inside := list(folder.iterdir())) == 1 and inside[0].is_dir():
            folder = inside[0]
        return folder

    def get(self, id: str, shown: str | None = None) -> Package:
        """Reads every file. With `shown`, refuses unless the contents still have that digest."""
        files = contents(folder := self.top(id))
        if shown not in (None, digest(files)):
            raise Conflict(
                "The files are not those that were shown; fetch them again and look them over.",
                "文件与之前展示的不一致，请重新获取并检查。",
            )
        return Package(id, folder, files, digest(files))

    def discard(self, id: str) -> None:
        if _ID.fullmatch(id):
            remove(self._folder / id)

    def _local(self, source: str) -> Path:
        given = os.path.expanduser(source)
        if not (os.path.isabs(given) and (os.path.isdir(given) or os.path.isfile(given))):
            raise Problem(
                "There is nothing at that place; give a folder's or ZIP file's full path, or a git address.",
                "该位置不存在，请提供文件夹或 ZIP 文件的完整路径，或 git 地址。",
            )
        path, home = Path(os.path.realpath(given)), self._account.installation.home.path
        if home.is_relative_to(path) or (
            path.is_relative_to(home) and self._account.folder not in path.parents
        ):
            raise Problem(
                "That place holds Deskhand's own data; choose the folder of the thing to install.",
                "该位置存放着 Deskhand 自身的数据，请选择要安装的内容所在的文件夹。",
            )
        return path

    async def _stage(self, name: str, fill: Callable[[Path, Path], Awaitable[None]]) -> Package:
        await asyncio.to_thread(self._sweep)
        id, name = os.urandom(8).hex(), re.sub(r"[^\w.-]+", "-", storable(name))[:64].strip(".") or "package"
        scratch = self._folder / id / "scratch"
        scratch.mkdir(parents=True)
        try:
            await fill(scratch, scratch.with_name("contents") / name)
            await asyncio.to_thread(remove, scratch)
            return await asyncio.to_thread(self.get, id)
        except BaseException as error:
            self.discard(id)
            if isinstance(error, Unfit):
                raise Problem(
                    f"{name} cannot be used: {error.en}.", f"无法使用 {name}：{error.zh}。"
                ) from error
            raise

    def _sweep(self) -> None:
        for folder in self._folder.glob("*"):
            with contextlib.suppress(FileNotFoundError):
                if folder.stat().st_mtime < time.time() - KEPT_SECONDS:
                    self.discard(folder.name)


def _copy(path: Path, folder: Path) -> None:
    if not path.is_dir():
        return archives.unzip(path, one_line(path.name), folder, MOST_BYTES)
    try:
        place(entries(path), folder, MOST_BYTES)
    except OSError as error:
        cause = error.strerror
        raise Unfit(
            f"it cannot be read ({cause}); check its permissions", f"无法读取（{cause}），请检查权限"
        ) from error
