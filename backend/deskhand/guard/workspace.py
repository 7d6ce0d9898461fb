"""The folder that a conversation works in, and where other paths stand in relation to it."""

import os
import re
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.text import storable


def within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def existing_folder(chosen: str) -> Path:
    path = os.path.expanduser(chosen)
    if not os.path.isdir(path):
        raise Problem(
            f"There is no folder at {path}; choose one that exists, or create it.",
            f"文件夹 {path} 不存在，请选择已有的文件夹，或先创建它。",
        )
    real = os.path.realpath(path)
    if storable(real) != real:
        raise Problem(
            f"The name of {storable(real)} is not valid UTF-8; rename the folder.",
            f"{storable(real)} 的名称不是有效的 UTF-8，请重命名该文件夹。",
        )
    return Path(real)


def still_there(workspace: str) -> Path:
    if not os.path.isdir(workspace) or os.path.realpath(workspace) != workspace:
        raise Problem(
            f"This conversation's folder, {workspace}, is gone; put it back, or start a new conversation.",
            f"此对话的文件夹 {workspace} 已不存在，请将它恢复，或新建对话。",
        )
    return Path(workspace)


class Workspace:
    """`files` holds the conversation's attachments and saved outputs, inside Deskhand's `home`.

    `skills` holds the user's skills there. Both can be read, and neither can be changed.
    """

    def __init__(self, path: Path, files: Path, home: Path, skills: Path | None = None) -> None:
        self.path = path
        self.files = files
        self.skills = skills or files
        self._skills = os.path.normcase(self.skills)
        self._root = os.path.normcase(path)
        self._files = os.path.normcase(files)
        # Folded, since on macOS another spelling reaches the same file.
        self._home = str(home).casefold()
        self._inside_home = within(str(path.parent).casefold(), self._home)

    def resolve(self, path: str, *, follow: bool = True) -> Path:
        """Where a path really leads. Without `follow`, a link at its end stands for itself."""
        full = os.path.join(self.path, os.path.expanduser(path))
        folder, name = os.path.split(full.rstrip("/" + os.sep))
        if follow or name in ("", ".", ".."):
            return Path(os.path.realpath(full))
        return Path(os.path.realpath(folder), name)

    def contains(self, path: Path | str) -> bool:
        return within(os.path.normcase(path), self._root)

    def is_own_file(self, path: Path | str) -> bool:
        name = os.path.normcase(path)
        return within(name, self._files) or (within(name, self._skills) and self.is_private(path))

    def is_private(self, path: Path | str) -> bool:
        """Whether this is Deskhand's own data: secrets, settings and other conversations."""
        if not within(str(path).casefold(), self._home):
            return False
        return not (self._inside_home and self.contains(path))

    def holds_private(self, path: Path | str) -> bool:
        return within(self._home, str(path).casefold())

    def mentions_private(self, text: str) -> bool:
        """Whether a command names Deskhand's home, other than on the way to this conversation's folders."""
        folded = text.casefold()
        for own in (self.files, self.skills, *([self.path] if self._inside_home else [])):
            folded = folded.replace(str(own).casefold(), "")
        short = self._home.replace(os.path.expanduser("~").casefold(), "", 1)
        names = "|".join(map(re.escape, (self._home, f"~{short}", f"$home{short}", "deskhand_home")))
        return re.search(f"({names})(?![\\w.-])", folded) is not None

    def show(self, path: Path | str) -> str:
        """Relative inside the workspace, absolute outside."""
        if not self.contains(path):
            return str(path)
        return str(path)[len(self._root) :].lstrip(os.sep).replace(os.sep, "/") or "."

    def name(self, given: str) -> str:
        """A path as the model gave it, shortened for a title without touching the disk."""
        return self.show(os.path.normpath(given)) if os.path.isabs(given) else given
