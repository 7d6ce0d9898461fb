"""What a workspace's commands keep between calls: a HOME, a temp folder, and the toolchains they may read."""

import contextlib
import hashlib
import os
import shutil
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from deskhand.base import bundle
from deskhand.guard.reach import Reach
from deskhand.guard.sandbox import toolchains
from deskhand.guard.sandbox.dotfiles import carry_in
from deskhand.guard.sandbox.environment import certificates, confined_environment
from deskhand.guard.sandbox.layout import Layout, Programs, arrange, real, within

VENVS = (".venv", "venv")
# Where the programs that commands install for themselves land.
OWN_PROGRAMS = (".local/bin", ".cargo/bin", "go/bin")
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
        self._surveyed: tuple[object, float, Programs, dict[str, str]] | None = None

    def prepare(
        self, reach: Reach, given: Mapping[str, str], hidden: Sequence[str], *, native: bool
    ) -> tuple[Layout, dict[str, str]]:
        for folder in (self._home, self._temp, reach.workspace.files):
            folder.mkdir(parents=True, exist_ok=True)
        venvs = [real(self._workspace / name / "bin" / "python") for name in VENVS]
        key, now = (dict(given), list(hidden), list(reach.write), venvs), time.monotonic()
        if self._surveyed is None or self._surveyed[0] != key or self._surveyed[1] < now:
            self._surveyed = key, now + FRESH_SECONDS, *self._survey(reach, given, hidden)
        _, _, programs, variables = self._surveyed
        layout = arrange(reach, self._home, self._temp, self._private, programs if native else Programs())
        environment = confined_environment(given, self._home, self._temp, native=native)
        return layout, environment | (variables if native else {})

    def _survey(
        self, reach: Reach, given: Mapping[str, str], hidden: Sequence[str]
    ) -> tuple[Programs, dict[str, str]]:
        self._empty_old_temp()
        home = toolchains.user_home(given)

        def is_safe(path: Path) -> bool:
            # Where commands write, they could have left a link to what they want to read.
            theirs = any(within(path, folder) for folder in (self._workspace, self._private, *reach.write))
            return path.is_absolute() and not theirs

        everything = toolchains.find_toolchains(given, filter(is_safe, toolchains.search_folders(given)))
        found = [toolchain for toolchain in everything if str(toolchain.paths[0]) not in hidden]
        off = [place for toolchain in everything if toolchain not in found for place in toolchain.places]
        others = dict.fromkeys([*toolchains.own_python(), *certificates(given), *carry_in(home, self._home)])
        paths = [path for path in others if is_safe(path) and toolchains.is_narrow(path, home)]
        paths += [path for toolchain in found for path in toolchain.paths]
        resolved = {path: real(path) for path in paths}
        # A command can point the workspace's environment anywhere, so only what is a Python is taken.
        for part in (part for name in VENVS for part in toolchains.base_python(self._workspace / name)):
            target = real(part)
            if (
                is_safe(target)
                and toolchains.is_python_part(target)
                and not any(within(part, o) for o in off)
            ):
                resolved[part] = target
        variables = {name: value for toolchain in found for name, value in toolchain.variables.items()}
        search = [toolchains.login_path(given), *(str(self._home / folder) for folder in OWN_PROGRAMS)]
        return Programs.at(resolved, off), variables | {"PATH": bundle.with_python(os.pathsep.join(search))}

    def _empty_old_temp(self) -> None:
        with os.scandir(self._temp) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    # A folder is old when all that is directly in it is, since its own time says little.
                    is_folder = entry.is_dir(follow_symlinks=False)
                    inner = list(os.scandir(entry)) if is_folder else []
                    newest = max(each.stat(follow_symlinks=False).st_ctime for each in (entry, *inner))
                    # An empty folder stays, since a running command's workspace may be mounted on it.
                    if newest < time.time() - TEMP_DAYS * 86_400 and (inner or not is_folder):
                        (shutil.rmtree if is_folder else os.unlink)(entry.path)
