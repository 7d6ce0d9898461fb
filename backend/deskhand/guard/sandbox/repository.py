"""Where git keeps the history of a workspace that does not hold its own.

A command can plant any of the files that are read here, so the answer is only ever something to ask for.
"""

import contextlib
import os
from pathlib import Path

from deskhand.guard.sandbox.layout import real, within
from deskhand.guard.sensitive import REPOSITORY

POINTER_BYTES = 4096


def pointed_to(file: Path, prefix: str = "") -> Path | None:
    with contextlib.suppress(OSError, ValueError):
        if os.path.isfile(file):
            # It may have become a pipe since, which must not hold up the thread.
            with open(os.open(file, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb") as opened:
                text = os.fsdecode(opened.read(POINTER_BYTES) or b"").rstrip("\r\n")
            if text.startswith(prefix):
                return real(file.parent / text.removeprefix(prefix))
    return None


def find_repository(workspace: Path) -> tuple[Path, list[Path]] | None:
    """The top of the working tree that the workspace is in, and the folders that hold its history."""
    for top in (workspace, *workspace.parents):
        own = pointed_to(top / REPOSITORY, "gitdir: ") or real(top / REPOSITORY)
        common = pointed_to(own / "commondir") or own
        if os.path.isfile(own / "HEAD") and all(os.path.isdir(common / name) for name in ("objects", "refs")):
            return top, [common] if within(own, common) else [common, own]
    return None
