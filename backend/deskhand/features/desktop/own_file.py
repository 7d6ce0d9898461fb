"""A file that Deskhand keeps in one of the user's folders, where a stranger's may have the same name."""

import os
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.files import write_atomically
from deskhand.base.problems import Conflict, Problem

MARK = "Written by the Deskhand app"
LONGEST = 65536


@dataclass(frozen=True)
class OwnFile:
    path: Path

    def read(self) -> bytes | None:
        """None unless it is ours."""
        if os.path.islink(self.path) or not os.path.isfile(self.path):
            return None
        try:
            with self.path.open("rb") as file:
                content = file.read(LONGEST)
        except OSError:
            return None
        return content if MARK.encode() in content else None

    def is_foreign(self) -> bool:
        return os.path.lexists(self.path) and self.read() is None

    def write(self, content: bytes, mode: int) -> None:
        if self.is_foreign():
            raise Conflict(
                f"{self.path} is there already and is not the app's; move it away, then try again.",
                f"{self.path} 已存在且不是本应用创建的，请先将它移走再试。",
            )
        try:
            if self.read() != content:
                write_atomically(self.path, content)
            self.path.chmod(mode)
        except OSError as error:
            raise self._unchangeable(error) from error

    def remove(self) -> None:
        try:
            if self.read() is not None:
                self.path.unlink()
        except OSError as error:
            raise self._unchangeable(error) from error

    def _unchangeable(self, error: OSError) -> Problem:
        return Problem(
            f"Cannot change {self.path} ({error.strerror}); check that you may write to its folder.",
            f"无法修改 {self.path}（{error.strerror}），请确认你有权写入它所在的文件夹。",
        )
