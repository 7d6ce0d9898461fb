"""What is known of a failed command, and the few things that may be looked up about it."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path

from deskhand.agent.tool import ToolContext
from deskhand.base.text import storable
from deskhand.guard.sandbox import toolchains
from deskhand.guard.sandbox.layout import within
from deskhand.protocol.effects import Command

LINES = 60
LINE_LENGTH = 400
COMMAND_LENGTH = 4000
ENTRIES = 5000
COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")


def last_lines(tail: bytes) -> str:
    lines = COLOUR.sub("", tail.decode(errors="replace")).replace("\0", "").split("\n")[-LINES:]
    return "\n".join(line[:LINE_LENGTH].removesuffix("\r") for line in lines)


def quoted(names: Iterable[str]) -> str:
    return " or ".join(f"`{storable(name)}`" for name in names)


def near(name: str, names: Iterable[str], cutoff: float) -> list[str]:
    folded = {each.casefold(): each for each in names if each != name}
    return [folded[each] for each in get_close_matches(name.casefold(), folded, 2, cutoff)]


def entries(folder: Path) -> list[os.DirEntry[str]]:
    with contextlib.suppress(OSError), os.scandir(folder) as listing:
        return list(islice(listing, ENTRIES))
    return []


class Failure:
    """A command can print any path, so nothing is looked up that it could not have seen for itself."""

    def __init__(self, context: ToolContext, command: Command, tail: bytes, code: int) -> None:
        self.context = context
        self.workspace = context.workspace.path
        self.text = command.text[:COMMAND_LENGTH]
        self.language = command.language
        self.output = last_lines(tail)
        self.code = code
        self.in_container = bool(context.reach and context.guard.sandbox.kind.shell)

    def find(self, *patterns: str) -> re.Match[str] | None:
        """The last match of the first pattern that has one."""
        for pattern in patterns:
            if found := list(re.finditer(pattern, self.output, re.MULTILINE)):
                return found[-1]
        return None

    def ran(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.MULTILINE) is not None

    @property
    def changed_folder(self) -> bool:
        """If so, where a relative path led is unknown."""
        return self.ran(r"(?i)\b(cd|pushd|chdir|cwd|set-location)\b|\s-C\s")

    def place(self, name: str | Path) -> Path | None:
        """Where a name leads, if that is in the workspace and in sight."""
        context, path = self.context, Path(os.path.realpath(self.workspace / name))
        if not context.workspace.contains(path) or context.policy.conceals(str(path), self.workspace):
            return None
        hidden = context.reach.hidden if context.reach else ()
        return None if any(within(path, other) for other in hidden) else path

    def file(self, name: str) -> Path | None:
        path = self.place(name)
        return path if path and os.path.isfile(path) else None

    def namesakes(self, *names: str) -> Iterator[str]:
        """Whatever has one of these names in the workspace, the shallowest first."""
        folders, left = [self.workspace], ENTRIES
        for folder in folders:
            listing = entries(folder) if self.place(folder) else []
            if any(entry.name == "pyvenv.cfg" for entry in listing):
                continue
            for entry in listing:
                if entry.name in names and self.place(entry.path):
                    yield self.context.workspace.show(entry.path)
                if entry.is_dir(follow_symlinks=False) and not entry.name.startswith((".", "node_modules")):
                    folders.append(Path(entry.path))
            if (left := left - len(listing) - 10) < 0:
                return

    @cached_property
    def programs(self) -> set[str]:
        """Those on the command's PATH. A container's are unknown."""
        context, given = self.context, self.context.environment
        if self.in_container:
            return set()
        folders = [Path(entry) for entry in given.get("PATH", os.defpath).split(os.pathsep)]
        if context.reach:
            folders = toolchains.search_folders(given)
            hidden = context.guard.sandbox.kind.settings.hidden_toolchains
            found = [t for t in toolchains.find_toolchains(given, folders) if str(t.paths[0]) not in hidden]
            visible = [
                *map(Path, toolchains.SYSTEM),
                *(path for toolchain in found for path in toolchain.paths),
            ]
            folders = [f for f in folders if any(within(f"{f}{os.sep}", path) for path in visible)]
        names = (entry.name for folder in folders if folder.is_absolute() for entry in entries(folder))
        return {re.sub(r"(?i)\.(exe|cmd|bat)$", "", name) for name in names}
