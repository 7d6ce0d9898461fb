"""The folder that holds everything Deskhand stores."""

import os
from pathlib import Path

from deskhand.base.problems import Problem


class Home:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self.settings = self.path / "config.toml"
        self.database = self.path / "deskhand.db"
        self.master_key = self.path / "master.key"
        self.token = self.path / "token"
        self.backend = self.path / "backend.json"
        self.port = self.path / "port"
        self.instructions = self.path / "AGENTS.md"
        self.locks = self.path / "locks"
        self.log = self.path / "deskhand.log"
        self.prompt_history = self.path / "prompt-history"
        self.backups = self.path / "backups"
        self.restoring = self.path / "restoring"
        self.last_restore = self.backups / ".last-restore"

    @classmethod
    def locate(cls) -> "Home":
        if chosen := os.environ.get("DESKHAND_HOME"):
            return cls(Path(chosen).expanduser())
        import platformdirs

        return cls(platformdirs.user_data_path("deskhand", appauthor=False))

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.locks.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise Problem(
                f"Cannot use {self.path} for Deskhand's data ({error.strerror}); "
                "set DESKHAND_HOME to a folder that you can write to.",
                f"无法使用 {self.path} 存放 Deskhand 的数据（{error.strerror}），"
                "请将 DESKHAND_HOME 设为可写入的文件夹。",
            ) from error
