"""The user's git and its settings. Listing settings runs none of the programs that they name."""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.guard.sandbox.layout import real, within
from deskhand.guard.sandbox.toolchains import login_path, user_home

# Of the user's own settings, those that shape a commit or a checkout and hold no secret.
CARRIED = re.compile(
    r"(user|author|committer)\.(name|email)|core\.(autocrlf|eol|symlinks|longpaths|excludesfile|hookspath)"
    r"|init\.defaultbranch|merge\.(conflictstyle|ff)|filter\.lfs\.\w+|safe\.directory|http\.sslcainfo"
)
FILES = ("core.excludesfile", "core.hookspath", "http.sslcainfo")
# These would lead git to another repository than the one that it is given.
MISLEADING = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|\w*OBJECT_DIRECTOR\w+|TRACE\w*)")
LIST_SECONDS = 10


def safe_path(environment: Mapping[str, str], writable: Sequence[Path]) -> str:
    """The PATH, without the folders where a command could have left a `git` or an `ssh` of its own."""
    folders = filter(os.path.isabs, f"{login_path(environment)}{os.pathsep}{os.defpath}".split(os.pathsep))
    return os.pathsep.join(f for f in folders if not any(within(real(Path(f)), place) for place in writable))


def _find_git(environment: Mapping[str, str], writable: Sequence[Path]) -> str:
    if found := shutil.which("git", path=safe_path(environment, writable)):
        return found
    raise Problem(
        "Git is not installed; install it from git-scm.com or with your package manager.",
        "未安装 Git，请从 git-scm.com 或通过软件包管理器安装。",
    )


@dataclass(frozen=True)
class Config:
    """`users` are the system's and the user's settings. In `values` the repository's come on top."""

    program: str
    environment: Mapping[str, str]
    users: list[tuple[str, str]]
    values: dict[str, str]

    @classmethod
    async def read(cls, given: Mapping[str, str], writable: Sequence[Path], store: Path) -> "Config":
        return await asyncio.to_thread(cls._read, given, writable, store)

    @classmethod
    def _read(cls, given: Mapping[str, str], writable: Sequence[Path], store: Path) -> "Config":
        program = _find_git(given, writable)
        environment = {name: value for name, value in given.items() if not MISLEADING.fullmatch(name)}
        done = subprocess.run(
            [program, f"--git-dir={store}", "config", "--list", "--show-scope", "-z"],
            cwd=store.anchor,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=LIST_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0][:300]
            raise Problem(
                f"Git cannot read its settings ({said}); mend them, and use git 2.32 or later.",
                f"Git 无法读取设置（{said}），请修正设置，并使用 2.32 或更新版本的 git。",
            )
        fields, users, values = done.stdout.decode(errors="replace").split("\0"), [], {}
        for scope, entry in zip(fields[::2], fields[1::2], strict=False):
            key, has_value, value = entry.partition("\n")
            values[key] = value if has_value else "true"
            if scope not in ("local", "worktree"):
                users.append((key, values[key]))
        return cls(program, environment, users, values)

    def carried(self) -> dict[str, str]:
        """What goes into the sandbox, unless the repository has its own word on it."""
        home = user_home(self.environment)
        usual = Path(self.environment.get("XDG_CONFIG_HOME") or home / ".config", "git", "ignore")
        kept = {} if "core.excludesfile" in self.values else {"core.excludesfile": str(usual)}
        kept |= {k: value for k, value in self.users if CARRIED.fullmatch(k) and self.values[k] == value}
        for key in kept.keys() & FILES:
            if kept[key].startswith("~/") or os.path.isabs(kept[key]):
                kept[key] = os.path.realpath(home / kept[key].removeprefix("~/"))
        return kept

    def files(self) -> list[Path]:
        """Those that the carried settings name."""
        return [Path(value) for key, value in self.carried().items() if key in FILES and os.path.isabs(value)]

    @property
    def remotes(self) -> list[str]:
        return [found[1] for key in self.values if (found := re.fullmatch(r"remote\.([^-].*)\.url", key))]

    def is_on(self, key: str) -> bool:
        return self.values.get(key, "").lower() in ("true", "yes", "on", "1")

    def check_identity(self) -> None:
        for field in ("name", "email"):
            places = (self.values.get(f"{section}.{field}") for section in ("user", "author"))
            if not any(places) and not self.environment.get(f"GIT_AUTHOR_{field.upper()}"):
                raise Problem(
                    'Git does not know who you are; run `git config --global user.name "Your Name"` and '
                    "`git config --global user.email you@example.com` in your own terminal.",
                    'Git 还不知道你是谁，请在终端中运行 `git config --global user.name "你的名字"` 和 '
                    "`git config --global user.email you@example.com`。",
                )


def as_variables(settings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Unlike `-c`, these do not show in the list of processes."""
    variables: dict[str, str] = {}
    for number, (key, value) in enumerate(settings):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables | {"GIT_CONFIG_COUNT": str(len(variables) // 2)}
