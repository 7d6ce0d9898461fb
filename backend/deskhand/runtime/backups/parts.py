"""Which parts of the home folder are the user's data. Whatever is not named here is."""

import os
from fnmatch import fnmatchcase
from pathlib import Path

from deskhand.base.problems import Problem

# These belong to the machine or can be made again. A backup leaves them out, and a restore leaves them alone.
OF_THE_HOME = (
    *("locks", "token", "master.key", "backend.json", "port", "deskhand.log*", "electron"),
    *("models", "downloads", "llama.cpp", "backups", "restoring*", "config-versions"),
)
OF_A_USER = ("sandbox", "uploads", "browser")
OF_EITHER = ("cache", "caches", "logs", "*-wal", "*-shm", "*-journal", ".deskhand-*.tmp")


def depth(names: list[str]) -> int:
    """How many of a path's names make up its part."""
    return 3 if names[0] == "users" else 1


def is_data(names: list[str]) -> bool:
    if len(names) < depth(names):
        return False
    left_out = (*(OF_A_USER if names[0] == "users" else OF_THE_HOME), *OF_EITHER)
    return not any(fnmatchcase(names[depth(names) - 1].lower(), pattern) for pattern in left_out)


def parts(home: Path) -> list[str]:
    """Each is backed up, and replaced, as a whole."""
    found = (path.relative_to(home) for path in (*home.glob("*"), *home.glob("users/*/*")))
    return sorted(path.as_posix() for path in found if is_data(list(path.parts)))


def stores(home: Path) -> list[Path]:
    return sorted(home.glob("users/*/checkpoints/store.db"))


def refuse_other_databases() -> None:
    if os.environ.get("DESKHAND_DATABASE_URL"):
        raise Problem(
            "With DESKHAND_DATABASE_URL set the database is outside the home folder; "
            "use its own tools, such as pg_dump or mysqldump, and copy the home folder with it.",
            "设置了 DESKHAND_DATABASE_URL 时，数据库不在主目录中，"
            "请使用 pg_dump、mysqldump 等数据库自带的工具，并一同复制主目录。",
        )
