"""Writing files whose names someone else chose into a new folder, and nowhere else."""

import os
import re
import shutil
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO

from deskhand.base.limits import FILES
from deskhand.base.problems import Problem
from deskhand.base.sizes import byte_size

DEEPEST = 64
PIECE_BYTES = 2**20
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNWANTED = re.compile(f'[{_CONTROLS}<>:"|?*]|[. ]$' if os.name == "nt" else f"[{_CONTROLS}]")


class Unfit(Problem):
    """Why an archive or a folder is refused, and what to do: the end of a sentence that names it."""


@dataclass(frozen=True)
class Entry:
    """A file can be `opened`; a link has a `target`; a folder has neither."""

    name: str
    size: int = 0
    mode: int = 0
    opened: Callable[[], AbstractContextManager[IO[bytes]] | None] | None = None
    target: str | None = None


def one_line(name: str) -> str:
    """Without what could start a line of its own, or turn the text around it."""
    return re.sub(f"[{_CONTROLS}]", "_", name)


def quoted(name: str) -> str:
    return f'"{one_line(name)[:120]}"'


def parts_of(name: str) -> list[str]:
    path = PureWindowsPath(name)  # which knows both kinds of slash, and drives
    if path.anchor or ".." in path.parts:
        raise Unfit(
            f"the path {quoted(name)} leads outside its folder; pack it again without that",
            f"路径 {quoted(name)} 指向文件夹之外，请去掉它后重新打包",
        )
    if len(path.parts) > DEEPEST:
        raise Unfit(
            f"its folders are nested more than {DEEPEST} deep; flatten them",
            f"文件夹嵌套超过 {DEEPEST} 层，请减少层级",
        )
    parts = [_UNWANTED.sub("_", part) for part in path.parts]
    return [f"_{part}" if os.name == "nt" and PureWindowsPath(part).is_reserved() else part for part in parts]


def too_many() -> Unfit:
    return Unfit(f"it holds more than {FILES:,} files; split it", f"其中的文件超过 {FILES:,} 个，请拆分")


def place(entries: Iterable[Entry], folder: Path, most_bytes: int, *, links: bool = False) -> None:
    """Nothing is written until every entry has passed, and the folder is gone again if one fails."""
    passed = _passed(entries, most_bytes, links)
    folder.mkdir(parents=True)
    try:
        _write(passed, folder.resolve())
    except BaseException:
        shutil.rmtree(folder)
        raise


def _passed(entries: Iterable[Entry], most_bytes: int, links: bool) -> list[tuple[list[str], Entry]]:
    passed: list[tuple[list[str], Entry]] = []
    size = files = 0
    for entry in entries:
        size, files = size + entry.size, files + bool(entry.opened)
        if size > most_bytes:
            raise Unfit(
                f"it would grow to more than {byte_size(most_bytes)}; if you trust it, unpack it yourself",
                f"解压后将超过 {byte_size(most_bytes)}，如果确认可信，请自行解压",
            )
        if max(files, len(passed) + 1 - files) > FILES:
            raise too_many()
        if entry.target is not None and not links:
            raise Unfit(
                f"{quoted(entry.name)} is a link; pack it again without links",
                f"{quoted(entry.name)} 是链接，请去掉链接后重新打包",
            )
        passed.append((parts_of(entry.name), entry))
    return passed


def _write(passed: list[tuple[list[str], Entry]], root: Path) -> None:
    links: dict[Path, str] = {}
    for parts, entry in passed:
        path = root.joinpath(*parts)
        try:
            (path.parent if entry.opened or entry.target is not None else path).mkdir(
                parents=True, exist_ok=True
            )
            if entry.target is not None:
                links[path] = entry.target
            elif entry.opened and (opened := entry.opened()):
                with opened as reader, path.open("xb") as writer:
                    left = entry.size
                    while piece := reader.read(min(left, PIECE_BYTES)):
                        left -= writer.write(piece)
                path.chmod(0o755 if entry.mode & 0o111 else 0o644)
        except (FileExistsError, NotADirectoryError) as error:
            raise Unfit(
                f"the name {quoted(entry.name)} is taken twice; rename one of the two",
                f"名称 {quoted(entry.name)} 重复，请重命名其中一个",
            ) from error
    # Links come last, when every folder is a real one, so nothing is ever written through a link.
    for path, target in links.items():
        path.symlink_to(target)
    for path, target in links.items():
        if os.path.isabs(target) or not Path(os.path.realpath(path)).is_relative_to(root):
            raise Unfit(
                f"the link {quoted(path.name)} leads outside; get it again from its makers",
                f"链接 {quoted(path.name)} 指向文件夹之外，请从官方重新获取",
            )
