"""What one folder holds."""

import contextlib
import heapq
import os
import re
import sys
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from deskhand.base.beneath import open_beneath
from deskhand.features.workbench.service import is_reachable, spelled
from deskhand.guard.workspace import Workspace
from deskhand.protocol.workbench import FolderListing

NUMBER = re.compile(r"([0-9]+)")
DESKTOP_SIGNS = ("XDG_CURRENT_DESKTOP", "WAYLAND_DISPLAY", "DISPLAY")


def has_trash() -> bool:
    """On a server, nobody would ever see the trash, or empty it."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, DESKTOP_SIGNS))


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_ino}-{status.st_mtime_ns}"


def in_natural_order(names: list[str], first: int) -> list[str]:
    """Case aside, and 2 before 10. The keys are made as one text, which is several times as fast."""
    pieces = NUMBER.split("\0".join(names).casefold())
    numbers = pieces[1::2]
    pieces[1::2] = map(str.zfill, numbers, repeat(max(map(len, numbers), default=0)))
    keys = "".join(pieces).split("\0")
    return [names[index] for index in heapq.nsmallest(first, range(len(names)), key=keys.__getitem__)]


@contextlib.contextmanager
def scanning(folder: Path) -> Iterator[Iterator[os.DirEntry[str]]]:
    with contextlib.ExitStack() as stack:
        handle: int | Path = folder
        if os.scandir in os.supports_fd:
            handle = open_beneath(folder)
            stack.callback(os.close, handle)
        yield stack.enter_context(os.scandir(handle))


def list_folder(workspace: Workspace, folder: Path, first: int | None = None) -> FolderListing:
    stamp = stamp_of(folder.stat())
    folders, files, links = list[str](), list[str](), list[str]()
    with scanning(folder) as entries:
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                files.append(entry.name)
            elif entry.is_symlink():
                links.append(entry.name)
                target = os.path.realpath(folder / entry.name)
                opens = is_reachable(workspace, target) and os.path.isdir(target)
                (folders if opens else files).append(entry.name)
            elif not entry.is_dir():
                files.append(entry.name)
            elif entry.name != ".git" and is_reachable(workspace, os.path.join(folder, entry.name)):
                folders.append(entry.name)
    total = len(folders) + len(files)
    wanted = min(first or total, total)
    folders = in_natural_order(list(map(spelled, folders)), wanted)
    files = in_natural_order(list(map(spelled, files)), wanted - len(folders))
    return FolderListing(
        folders=folders,
        files=files,
        links=list({*folders, *files}.intersection(map(spelled, links))) if links else [],
        more=total - wanted,
        stamp=stamp,
        trash=has_trash(),
    )
