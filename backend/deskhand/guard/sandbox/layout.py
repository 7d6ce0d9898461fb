"""Which paths one command can reach, worked out once for every kind of sandbox."""

import bisect
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from deskhand.guard.reach import Reach
from deskhand.guard.sandbox.toolchains import tokens_among

Access = Literal["read", "write", "hidden"]


@dataclass(frozen=True)
class Area:
    """A file or folder, without a link in its path. One that restricts need not exist."""

    path: Path
    access: Access
    # A program or a certificate of the host, which a container has no use for.
    toolchain: bool = False


@dataclass(frozen=True)
class Layout:
    """`areas` come parents first, and the last that holds a path decides. They include `workspace`, `home`
    and `temp`. Beyond them a command reads only the system's own folders, which each kind knows for itself.

    `links` are symbolic links, and where each leads, through which the user's PATH names an area.
    """

    workspace: Path
    home: Path
    temp: Path
    areas: Sequence[Area]
    links: Sequence[tuple[Path, Path]] = ()

    def access(self, path: Path) -> Access | None:
        return next((area.access for area in reversed(self.areas) if within(path, area.path)), None)


def within(path: Path | str, folder: Path | str) -> bool:
    """As `is_relative_to`, which is too slow to ask of every pair of areas before each command."""
    inner, outer = os.path.normcase(path), os.path.normcase(folder)
    return inner == outer or inner.startswith(outer.rstrip(os.sep) + os.sep)


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def links_in(path: Path) -> list[tuple[Path, Path]]:
    """The symbolic links that are passed on the way to this path."""
    for step in (*reversed(path.parents), path):
        if step.is_symlink():
            target = Path(os.path.normpath(step.parent / os.readlink(step)))
            onward = target / path.relative_to(step)
            return [(step, target), *links_in(onward)] if os.path.exists(path) else []
    return []


def arrange(reach: Reach, home: Path, temp: Path, private: Path, programs: Sequence[Path]) -> Layout:
    """`private` is Deskhand's own home, and `programs` are the paths of toolchains and certificates."""
    workspace, areas = reach.workspace, list[Area]()
    layout = Layout(workspace.path, home, temp, areas)

    def add(path: Path, access: Access, *, toolchain: bool = False) -> None:
        areas[:] = [area for area in areas if area.path != path]
        bisect.insort(areas, Area(path, access, toolchain), key=lambda area: len(area.path.parts))

    def granted(paths: Sequence[Path]) -> list[Path]:
        # A link in a path that was resolved when it was granted has been put there since.
        kept = (path for path in paths if not workspace.is_private(path) and path.exists())
        return sorted(path for path in kept if real(path) == path and path != private)

    add(private, "hidden")
    for path in granted(reach.write):
        if layout.access(path) != "write":
            add(path, "write")
    for path in granted([workspace.path, *reach.read]):
        if layout.access(path) in (None, "hidden"):
            add(path, "read")
    resolved = {path: real(path) for path in programs}
    for path in sorted(set(resolved.values())):
        if layout.access(path) is None:
            add(path, "read", toolchain=True)
    add(workspace.files, "read")
    add(home, "write")
    add(temp, "write")
    # These only ever take away, so it is safe to follow a link that a command left in their place.
    for path in reach.frozen:
        if layout.access(target := real(path)) == "write":
            add(target, "read")
    for path in [*reach.hidden, *tokens_among(resolved.values())]:
        target = real(path)
        if target == path or (layout.access(target) and not workspace.path.is_relative_to(target)):
            add(target, "hidden")
    links = {link for path, target in resolved.items() if path != target for link in links_in(path)}
    return replace(layout, links=sorted(link for link in links if layout.access(link[0]) is None))
