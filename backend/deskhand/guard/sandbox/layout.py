"""Which paths one command can reach, worked out once for every kind of sandbox."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
        if os.path.islink(step):
            target = Path(os.path.normpath(step.parent / os.readlink(step)))
            onward = target / path.relative_to(step)
            return [(step, target), *links_in(onward)] if os.path.exists(path) else []
    return []


@dataclass(frozen=True)
class Programs:
    """Toolchains and certificates: where they really are, the links to them, and what to hide among them."""

    paths: Sequence[Path] = ()
    links: Sequence[tuple[Path, Path]] = ()
    hidden: Sequence[Path] = ()

    @classmethod
    def at(cls, resolved: Mapping[Path, Path], switched_off: Sequence[Path]) -> "Programs":
        """`resolved` leads from each path as it is named to the real one."""
        links = {link for path, target in resolved.items() if path != target for link in links_in(path)}
        paths = sorted(set(resolved.values()))
        # One may lie among the system's folders, where leaving it out would not hide it.
        off = [folder for folder in map(real, switched_off) if not any(within(p, folder) for p in paths)]
        outermost = [path for path in paths if not any(parent in paths for parent in path.parents)]
        return cls(outermost, sorted(links), [*tokens_among(paths), *off])


def arrange(reach: Reach, home: Path, temp: Path, private: Path, programs: Programs) -> Layout:
    """`private` is Deskhand's own home."""
    workspace = reach.workspace

    def is_there(path: Path) -> bool:
        # A link in a path that was resolved when it was granted has been put there since.
        return os.path.exists(path) and os.path.realpath(path) == str(path)

    def granted(paths: Sequence[Path]) -> list[Path]:
        kept = (path for path in dict.fromkeys(paths) if not workspace.is_private(path) and path != private)
        return list(filter(is_there, kept))

    # What takes rights away may follow a link, even one that a command left. Only so far, though, that a
    # link to the system or to the workspace cannot keep every later command from starting.
    hidden = {path: real(path) for path in reach.hidden}
    direct = [path for path, target in hidden.items() if path == target]
    linked = [
        target for path, target in hidden.items() if path != target and not within(workspace.path, target)
    ]
    # A wish holds if its path's access so far is one of those beside it. Of equals, the later is stronger.
    anything: Sequence[Access | None] = (None, "hidden", "read", "write")
    wishes: list[tuple[Area, Sequence[Access | None]]] = [
        *((Area(path, "write"), (None, "hidden", "read")) for path in granted(reach.write)),
        *((Area(path, "read"), (None, "hidden")) for path in granted([workspace.path, *reach.read])),
        *((Area(path, "read", toolchain=True), (None,)) for path in programs.paths),
        *((Area(path, "write"), anything) for path in (home, temp)),
        (Area(workspace.files, "read"), anything),
        *((Area(path, "read"), ("hidden",)) for path in [workspace.skills] if is_there(path)),
        *((Area(real(path), "read"), ("write",)) for path in reach.frozen),
        *((Area(path, "hidden"), ("read", "write")) for path in linked),
        *((Area(path, "hidden"), anything) for path in (private, *direct, *programs.hidden)),
    ]
    areas: dict[str, Area] = {}

    def access(path: Path) -> Access | None:
        name = os.path.normcase(path)
        while name not in areas and name != (parent := os.path.dirname(name)):
            name = parent
        return areas[name].access if name in areas else None

    for area, holds_over in sorted(wishes, key=lambda wish: len(wish[0].path.parts)):
        if access(area.path) in holds_over:
            areas[os.path.normcase(area.path)] = area
    links = [link for link in programs.links if access(link[0]) is None]
    return Layout(workspace.path, home, temp, list(areas.values()), links)
