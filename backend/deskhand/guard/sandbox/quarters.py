"""What a workspace's commands keep between calls: a HOME, a temp folder, and the toolchains they may read."""

import contextlib
import hashlib
import os
import shutil
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from deskhand.guard.reach import Reach
from deskhand.guard.sandbox import toolchains
from deskhand.guard.sandbox.dotfiles import carry_in
from deskhand.guard.sandbox.environment import certificates, confined_environment
from deskhand.guard.sandbox.layout import Layout, arrange, within

TEMP_DAYS = 3
# How long it may take for a change to the user's toolchains or package settings to be noticed.
FRESH_SECONDS = 60


class Quarters:
    """Its methods touch the disk, so they are called on a thread."""

    def __init__(self, folder: Path, workspace: Path, private: Path) -> None:
        place = folder / hashlib.sha256(os.fsencode(workspace)).hexdigest()[:16]
        self._home, self._temp = place / "home", place / "tmp"
        self._workspace = workspace
        self._private = private
        self._surveyed: tuple[object, float, list[Path], dict[str, str]] | None = None

    def prepare(
        self, reach: Reach, given: Mapping[str, str], hidden: Sequence[str], *, native: bool
    ) -> tuple[Layout, dict[str, str]]:
        for folder in (self._home, self._temp, reach.workspace.files):
            folder.mkdir(parents=True, exist_ok=True)
        key, now = (dict(given), list(hidden), list(reach.write)), time.monotonic()
        if self._surveyed is None or self._surveyed[0] != key or self._surveyed[1] < now:
            self._surveyed = key, now + FRESH_SECONDS, *self._survey(reach, given, hidden)
        _, _, programs, variables = self._surveyed
        bases = [
            path for name in (".venv", "venv") for path in toolchains.base_python(self._workspace / name)
        ]
        bases = [path for path in bases if path.exists() and not any(within(path, off) for off in hidden)]
        layout = arrange(reach, self._home, self._temp, self._private, [*programs, *bases] if native else [])
        environment = confined_environment(given, self._home, self._temp, native=native)
        return layout, environment | (variables if native else {})

    def _survey(
        self, reach: Reach, given: Mapping[str, str], hidden: Sequence[str]
    ) -> tuple[list[Path], dict[str, str]]:
        self._empty_old_temp()
        home = toolchains.user_home(given)

        def is_safe(path: Path) -> bool:
            # Where commands write, they could have left a link to what they want to read.
            theirs = any(within(path, folder) for folder in (self._workspace, *reach.write))
            return path.is_absolute() and not theirs

        found = toolchains.find_toolchains(given, filter(is_safe, toolchains.search_folders(given)))
        found = [toolchain for toolchain in found if str(toolchain.paths[0]) not in hidden]
        others = dict.fromkeys([*toolchains.own_python(), *certificates(given), *carry_in(home, self._home)])
        paths = [path for path in others if is_safe(path) and toolchains.is_narrow(path, home)]
        paths += [path for toolchain in found for path in toolchain.paths]
        variables = {name: value for toolchain in found for name, value in toolchain.variables.items()}
        return paths, variables | {"PATH": toolchains.login_path(given)}

    def _empty_old_temp(self) -> None:
        with os.scandir(self._temp) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    # A folder is old when all that is directly in it is, since its own time says little.
                    is_folder = entry.is_dir(follow_symlinks=False)
                    inner = list(os.scandir(entry)) if is_folder else []
                    newest = max(each.stat(follow_symlinks=False).st_ctime for each in (entry, *inner))
                    if inner == [] and is_folder:
                        continue  # it may be where a running command's workspace is mounted
                    if newest < time.time() - TEMP_DAYS * 86_400:
                        shutil.rmtree(entry) if is_folder else os.unlink(entry)
