"""A layout as a container's mounts."""

import contextlib
import csv
import hashlib
import io
import itertools
import os
import sys
from pathlib import Path, PurePath, PureWindowsPath

from deskhand.base.beneath import beneath
from deskhand.guard.sandbox.layout import Access, Area, Layout, real
from deskhand.guard.sandbox.mounts import host_sockets
from deskhand.guard.sensitive import REPOSITORY

TEMP = "/tmp"


def inside(path: PurePath) -> str:
    """The same path, except that a Linux container has no drives: C:\\work is /mnt/c/work there."""
    if isinstance(path, PureWindowsPath):
        return "/".join(["/mnt", path.drive.strip(":\\").replace("\\", "/").lower(), *path.parts[1:]])
    return str(path)


def _bind(source: Path, target: str, *, writable: bool) -> str:
    """Both engines read this as a row of CSV, which is what lets a name hold a comma or a quote."""
    row = io.StringIO()
    fields = ["type=bind", f"source={source}", f"target={target}", *([] if writable else ["readonly"])]
    csv.writer(row).writerow(fields)
    return "--mount=" + row.getvalue().removesuffix("\r\n")


def _cover(path: Path, shown: list[Path], covers: Path) -> Path:
    """Something empty to mount over `path`, but for the places where what is `shown` inside it is mounted."""
    places = {other: other.is_dir() for other in [path, *shown]}
    cover = covers / hashlib.sha256(repr(places).encode()).hexdigest()[:32]
    for other, folder in places.items():
        place = cover / other.relative_to(path)
        (place if folder else place.parent).mkdir(parents=True, exist_ok=True)
        if not folder:
            place.touch()
    return cover


def _areas(layout: Layout) -> dict[Path, Access]:
    areas: dict[Path, Access] = {}

    def seen(path: Path) -> Access:
        return next((areas[each] for each in (path, *path.parents) if each in areas), "hidden")

    sockets = sorted(host_sockets()) if sys.platform == "linux" else []
    for area in [*layout.areas, *(Area(Path(path), "hidden") for path in sockets)]:
        path, access, around = area.path, area.access, seen(area.path)
        if area.toolchain or access == around or not _is_there(path, around):
            continue
        # A mount point cannot be renamed, so these keep a protected path from leaving with its folder.
        # A repository is found again wherever it goes.
        if around == "write" and path.name != REPOSITORY:
            for parent in itertools.takewhile(lambda parent: parent not in areas, path.parents):
                areas[parent] = "write"
        areas[path] = access
    return areas


def _is_there(path: Path, around: Access) -> bool:
    try:
        os.lstat(path)
    except OSError as error:
        if isinstance(error, PermissionError) and around == "write":
            raise  # the command could open the way to it again
        return False
    return True


def _make_stand(path: Path, *, folder: bool) -> None:
    """The engine would make this mount point itself, but as root, and the user could not remove it."""
    if path.is_symlink():
        path.unlink()
    with contextlib.suppress(FileExistsError):
        path.mkdir() if folder else path.touch(exist_ok=False)


def _inode(path: Path) -> int:
    with beneath(path) as (name, folder):
        return os.lstat(name, dir_fd=folder).st_ino


def mounts(layout: Layout, covers: Path) -> tuple[list[str], dict[str, int]]:
    """The engine's options, and the inode that each mount must turn out to have: the engine follows links,
    and a running job could swap one in. `covers` is a folder in which to make what hides a path.
    """
    areas, inodes = _areas(layout), dict[str, int]()
    options = []
    if Path(TEMP) not in areas:
        options.append(_bind(layout.temp, TEMP, writable=True))
        for top in {Path(*path.parts[:3]) for path in areas if path.is_relative_to(TEMP)}:
            areas.setdefault(top, "hidden")
            _make_stand(layout.temp / top.name, folder=top.is_dir())
    for path, access in sorted(areas.items()):
        source = path
        if access == "hidden":
            source = real(_cover(path, sorted(other for other in areas if path in other.parents), covers))
        options.append(_bind(source, inside(path), writable=access == "write"))
        if sys.platform == "linux":  # a virtual machine numbers them afresh
            inodes[str(path)] = _inode(source)
    return options, inodes
