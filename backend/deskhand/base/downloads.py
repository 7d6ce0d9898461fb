"""The one downloader. A file gets its name only once it is whole and its SHA-256 is right."""

import asyncio
import contextlib
import errno
import glob
import hashlib
import os
import re
import shutil
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size
from deskhand.base.web_files import Unreachable, ask, host_of
from deskhand.protocol.local_models import DownloadStage

BATCH = 2**19
BLOCK = 2**23
SPARE_BYTES = 200_000_000
# Before each new try that follows one which brought nothing.
PAUSES = (0.5, 2.0)


@dataclass(frozen=True)
class Source:
    """`size` is None unless it is known exactly."""

    url: str
    sha256: str
    size: int | None = None


@dataclass
class Progress:
    stage: DownloadStage = "finding"
    host: str = ""
    done: int = 0
    total: int = 0

    def begin(self, stage: DownloadStage, total: int = 0, done: int = 0) -> None:
        self.stage, self.total, self.done = stage, total, done


def unfinished(target: Path) -> list[Path]:
    return list(target.parent.glob(f"{glob.escape(target.name)}.*.part"))


def kept_bytes(target: Path) -> int:
    return sum(map(_size, unfinished(target)))


@contextlib.asynccontextmanager
async def taking_turns(lock: ProcessLock, target: Path, progress: Progress) -> AsyncIterator[None]:
    """Hold this around a download, so that another process's download of the same file comes first."""
    while not lock.acquire():
        progress.begin("waiting", done=kept_bytes(target))
        await asyncio.sleep(0.2)
    try:
        yield
    finally:
        lock.release()


async def download(source: Source, target: Path, environment: Mapping[str, str], progress: Progress) -> None:
    """Goes on from what any earlier try left, from any site. A target that is already right is kept."""
    progress.host = host_of(source.url)
    if target.exists() and await sha256_of(target, progress) == source.sha256:
        return
    with _writing(target):
        # Named for its content, so that the start of one version is never joined to the end of another.
        part = _only_part(target, source.sha256[:16])
        # What an earlier try left may have been damaged since, which earns one fresh start.
        for _ in range(2 if _size(part) else 1):
            await _fetch(source, part, environment, progress)
            if await sha256_of(part, progress) == source.sha256:
                await asyncio.to_thread(_finish, part, target)
                return
            part.unlink()
    raise _not_genuine(source, target)


async def copy_in(file: Path, target: Path, progress: Progress) -> None:
    """A local file in place of a download."""
    with _writing(target):
        part = _only_part(target, "copy")
        progress.begin("copying", _size(file))
        _check_space(target, progress.total)
        try:
            with file.open("rb") as reader, part.open("wb") as writer:
                while count := await asyncio.to_thread(lambda: writer.write(reader.read(BLOCK))):
                    progress.done += count
            await asyncio.to_thread(_finish, part, target)
        finally:
            part.unlink(missing_ok=True)


async def sha256_of(path: Path, progress: Progress) -> str:
    progress.begin("checking", _size(path))
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := await asyncio.to_thread(file.read, BLOCK):
            await asyncio.to_thread(digest.update, block)
            progress.done += len(block)
    return digest.hexdigest()


async def _fetch(source: Source, part: Path, environment: Mapping[str, str], progress: Progress) -> None:
    pauses, most = iter(PAUSES), _size(part)
    progress.begin("downloading", source.size or 0, most)
    _check_space(part, progress.total - most)
    while source.size is None or _size(part) < source.size:
        try:
            await _fetch_rest(source, part, environment, progress)
            return
        except Unreachable:
            if _size(part) > most:
                pauses, most = iter(PAUSES), _size(part)
            elif pause := next(pauses, None):
                await asyncio.sleep(pause)
            else:
                raise


async def _fetch_rest(source: Source, part: Path, environment: Mapping[str, str], progress: Progress) -> None:
    have = _size(part)
    async with ask("GET", source.url, environment, {"Range": f"bytes={have}-"} if have else {}) as response:
        host, status = host_of(str(response.url)), response.status_code
        if status == 416 and have:  # there is no more; the checksum will tell whether that is true
            return
        if status == 200:
            have = 0
        elif status != 206 or not re.match(rf"bytes {have}-", response.headers.get("content-range", "")):
            raise Unreachable(host, f"HTTP {status}")
        stated = response.headers.get("content-length")
        total = source.size or (have + int(stated) if stated else 0)
        progress.begin("downloading", total, have)
        _check_space(part, total - _size(part))
        with part.open("ab" if have else "wb") as file:
            await _save(response.aiter_raw(), file, progress)
        if progress.done < total and status == 206:
            raise Unreachable(host, "cut short")


async def _save(chunks: AsyncIterator[bytes], file: IO[bytes], progress: Progress) -> None:
    """In batches: a trip to a thread for each chunk would cost more than the download."""
    batch = bytearray()
    try:
        async for chunk in chunks:
            batch += chunk
            progress.done += len(chunk)
            if 0 < progress.total < progress.done:
                break
            if len(batch) >= BATCH:
                full, batch = batch, bytearray()
                await asyncio.to_thread(file.write, full)
    finally:
        file.write(batch)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _only_part(target: Path, mark: str) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.{mark}.part")
    for other in set(unfinished(target)) - {part}:
        other.unlink()
    return part


def _finish(part: Path, target: Path) -> None:
    with part.open("rb+") as file:
        os.fsync(file.fileno())
    os.replace(part, target)


def _check_space(target: Path, needed: int) -> None:
    free = shutil.disk_usage(target.parent).free
    if needed > 0 and free < needed + SPARE_BYTES:
        wanted, left = byte_size(needed + SPARE_BYTES), byte_size(free)
        raise Problem(
            f"This needs {wanted} in {target.parent}, where {left} is free; make room and try again.",
            f"{target.parent} 需要 {wanted} 的空间，目前只剩 {left}，请清理后重试。",
        )


@contextlib.contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        en, zh = ("make room", "清理磁盘") if full else ("check the folder", "检查该文件夹")
        raise Problem(
            f"Cannot save {target} ({error.strerror}); {en} and try again.",
            f"无法保存 {target}（{error.strerror}），请{zh}后重试。",
        ) from error


def _not_genuine(source: Source, target: Path) -> Problem:
    host = host_of(source.url)
    return Problem(
        f"What {host} sent for {target.name} has the wrong checksum and was deleted; "
        "try again, or use another mirror.",
        f"{host} 发来的 {target.name} 校验和不符，已删除，请重试或更换镜像。",
    )
