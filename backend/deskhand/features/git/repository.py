"""Which repository a folder is in, and which of its parts can make git run a program."""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.beneath import open_beneath
from deskhand.base.problems import Problem
from deskhand.guard.sandbox.layout import real, within
from deskhand.guard.sandbox.repository import POINTER_BYTES, find_repository, pointed_to
from deskhand.guard.sensitive import REPOSITORY

# Each holds programs or settings, or leads git to others.
SETTINGS = (
    *("config", "config.worktree", "commondir", "gitdir", "hooks", "info", "objects/info"),
    *("modules", "worktrees", "remotes", "branches", "rebase-merge", "rebase-apply"),
)
ON_BRANCH = "ref: refs/heads/"
HEAD = re.compile(rb"(ref: refs/\S+|[0-9a-f]{40,64})\s*")


@dataclass(frozen=True)
class Repository:
    """`own` holds this working tree's HEAD and index, and `common` the history. Mostly they are one."""

    top: Path
    own: Path
    common: Path

    @classmethod
    def to_be(cls, top: Path) -> "Repository":
        return cls(top, top / REPOSITORY, top / REPOSITORY)

    @classmethod
    def new(cls, top: Path) -> "Repository":
        if within(real(Path.home()), top):
            raise Problem(
                "A repository of your whole home folder would take in your keys; choose a folder inside it.",
                "把整个主文件夹设为仓库会把你的密钥也包含进去，请选择其中的某个文件夹。",
            )
        return cls.to_be(top)

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        """One that holds the whole home folder is passed over, as it would open that folder to hooks."""
        found = find_repository(folder)
        if found is None or within(real(Path.home()), found[0]):
            return None
        top, (common, *_) = found
        repository = cls(top, pointed_to(top / REPOSITORY, "gitdir: ") or real(top / REPOSITORY), common)
        if not repository._is_genuine():
            raise Problem(
                f"{repository.top / REPOSITORY} leads to a repository that does not claim this folder; "
                "for a worktree that was moved, run `git worktree repair` in it.",
                f"{repository.top / REPOSITORY} 指向的仓库并未登记此文件夹；"
                "如果这是被移动过的工作树，请在其中运行 `git worktree repair`。",
            )
        return repository

    def _is_genuine(self) -> bool:
        """A command can write a `.git` in a subfolder that points to any of the user's other repositories."""
        if self.own != self.common:
            claimed = pointed_to(self.own / "gitdir")
            return self.own.parent == self.common / "worktrees" and claimed == self.top / REPOSITORY
        is_submodule = any(within(self.own, above / REPOSITORY / "modules") for above in self.top.parents)
        return self.own == self.top / REPOSITORY or is_submodule

    def head(self) -> bytes:
        """Empty unless git would accept it. No link is followed, since a command may have made the file."""
        with contextlib.suppress(OSError), open(open_beneath(self.own / "HEAD"), "rb") as file:
            if HEAD.fullmatch(found := file.read(POINTER_BYTES) or b""):
                return found
        return b""

    @property
    def branch(self) -> str | None:
        head = self.head().decode(errors="replace").strip()
        return head.removeprefix(ON_BRANCH) if head.startswith(ON_BRANCH) else None

    @property
    def stores(self) -> list[Path]:
        return list(dict.fromkeys([self.common, self.own]))

    @property
    def settings(self) -> list[Path]:
        return [store / name for store in self.stores for name in SETTINGS]
