"""Which paths one command can reach, worked out once for every kind of sandbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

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
        return next((area.access for area in reversed(self.areas) if path.is_relative_to(area.path)), None)
