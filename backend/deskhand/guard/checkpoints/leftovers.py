"""The scratch file that stays beside a file whose atomic write was cut short."""

import contextlib
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from deskhand.base.beneath import beneath

SCRATCH = re.compile(r"\.deskhand-[0-9a-f]{12}\.tmp")
# Some file systems round a time down by this much.
COARSE_SECONDS = 2


def remove_leftovers(paths: Iterable[str], began: float, others: Collection[str]) -> None:
    """For a step whose process died. Beside the paths of `others`, a scratch file may still be in use."""
    folders = {os.path.dirname(path) for path in paths if not os.path.isdir(path)}
    for folder in folders - set(map(os.path.dirname, others)):
        with contextlib.suppress(OSError):
            for found in filter(SCRATCH.fullmatch, os.listdir(folder)):
                with beneath(Path(folder, found)) as (name, parent):
                    if os.lstat(name, dir_fd=parent).st_mtime > began - COARSE_SECONDS:
                        os.unlink(name, dir_fd=parent)
