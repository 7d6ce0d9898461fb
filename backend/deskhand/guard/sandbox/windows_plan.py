"""Which permissions give an AppContainer a layout. They are text here (SDDL), and no Windows is needed."""

import re
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.layout import Access, Layout

# "Read & execute" and "Modify". Full control would let a command change permissions or delete a sealed path.
RIGHTS = {"read": "0x1200a9", "write": "0x1301bf"}
RANK = {None: 0, "hidden": 0, "read": 1, "write": 2}
# AC is every AppContainer, and S-1-15-2-… one or a group of them.
ANY_CONTAINER = r"(?:AC|S-1-15-2-[-\d]+)"


@dataclass(frozen=True)
class Change:
    """`sealed` if it has less access than the folder that holds it. Windows is reported to ignore entries
    that deny an AppContainer, so such a path stops inheriting instead.
    """

    path: Path
    access: Access
    sealed: bool
    toolchain: bool

    def clashes(self, other: "Change") -> bool:
        """Lifting one's seal would let the other's permission in, or put back one that was revoked."""
        nested = self.path.is_relative_to(other.path) or other.path.is_relative_to(self.path)
        return nested and (self.sealed or other.sealed)


def plan(layout: Layout, user_home: Path) -> list[Change]:
    """Children first, so that a seal is in place before what it keeps out is granted."""
    changes = []
    for path, area in {area.path: area for area in layout.areas}.items():
        access = layout.access(path)
        around = layout.access(path.parent) if path != path.parent else None
        if access is None or RANK[access] == RANK[around] or not path.exists():
            continue
        if access != "hidden" and (user_home.is_relative_to(path) or path == path.parent):
            raise Problem(
                f"The Windows sandbox would have to change the permissions of all of {path}; choose a "
                "folder inside it, or container mode.",
                f"Windows 沙箱需要修改整个 {path} 的权限，请选择其中的某个文件夹，或改用容器模式。",
            )
        changes.append(Change(path, access, RANK[access] < RANK[around], area.toolchain))
    return sorted(changes, key=lambda change: len(change.path.parts), reverse=True)


def without(dacl: str, trustee: str) -> str:
    return re.sub(rf"\(A;[A-Z]*;\w*;;;{trustee}\)", "", dacl)


def changed(dacl: str, change: Change, sid: str, *, folder: bool) -> str:
    flags, bracket, rest = dacl.removeprefix("D:").partition("(")
    if "NO_ACCESS_CONTROL" in flags or not bracket:
        raise Problem(
            f"{change.path} has no permissions that the sandbox could use; move it to an NTFS drive.",
            f"{change.path} 没有可供沙箱使用的权限设置，请将它移到 NTFS 磁盘上。",
        )
    entries = bracket + rest
    if change.sealed:
        flags = "P" + flags.removeprefix("P")
        entries = re.sub(r"(\(\w+;(?:OI|CI|NP|IO)*)ID", r"\1", without(entries, ANY_CONTAINER))
    if change.access != "hidden":
        # After the path's own entries and before the inherited ones, the order that Windows keeps.
        inherited = re.search(r"\(\w+;(?:OI|CI|NP|IO)*ID", entries)
        at = inherited.start() if inherited else len(entries)
        entry = f"(A;{'OICI' if folder else ''};{RIGHTS[change.access]};;;{sid})"
        entries = entries[:at] + entry + entries[at:]
    return f"D:{flags}{entries}"
