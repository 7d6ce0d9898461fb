"""The only place where git has the user's credentials: an empty repository of Deskhand's own.

It borrows the real one's objects and nothing else, so no hook or setting of a repository is there to read
the credentials or to send them elsewhere. It runs outside the sandbox, where keychains and SSH agents are.
"""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from deskhand.base.beneath import open_beneath
from deskhand.base.problems import Problem
from deskhand.base.processes import ProcessTree
from deskhand.features.git.address import Address
from deskhand.features.git.config import as_variables, safe_path
from deskhand.features.git.process import UNATTENDED, Done, finish
from deskhand.features.git.runner import FIXED, NO_HOOKS, Git

REMOTE = "approved"
SETTINGS = {
    "http.followredirects": "false",
    # Otherwise git would start another git inside the repository whose objects it borrows.
    "core.alternaterefscommand": "exit 0",
}
FOR_SIGNING_IN = ("credential.", "http.", "ssh.", "core.sshcommand", "core.askpass")
REFUSALS = ("Authentication failed", "could not read Username", "could not read Password", "(publickey")


def wants_sign_in(output: str) -> bool:
    return any(sign in output for sign in REFUSALS)


@dataclass(frozen=True)
class Relay:
    """Commands can read `folder` but not write to it, and nothing secret is kept there."""

    git: Git
    address: Address
    folder: Path

    async def run(self, *arguments: str) -> Done:
        config, shown = self.git.config, self.address.shown
        settings = FIXED | NO_HOOKS | SETTINGS | {f"remote.{REMOTE}.url": self.address.url}
        # As they stand for the real repository, since the user's may depend on its folder.
        users = [(key, value) for key, value in config.users if key.startswith(FOR_SIGNING_IN)]
        environment = {**config.environment, **UNATTENDED, **as_variables([*users, *settings.items()])}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        environment["PATH"] = safe_path(config.environment, [self.git.repository.top, *self.git.reach.write])
        environment |= {"GIT_ALLOW_PROTOCOL": "http:https:ssh", "GIT_DIR": str(self.folder)}
        argv = [config.program, *arguments]
        done = await finish(lambda take: ProcessTree.start(argv, self.folder, environment, take))
        if done.code and wants_sign_in(done.output):
            raise Problem(
                f"{shown} did not accept your sign-in; run `git fetch` once in your own terminal, so that "
                "your credential helper or SSH agent has it.",
                f"{shown} 未接受你的凭据，请先在终端中运行一次 `git fetch`，让凭据助手或 SSH 代理记住它。",
            )
        return done.checked()

    async def borrow(self) -> None:
        common, format = self.git.repository.common, self.git.config.values.get("extensions.objectformat")
        await self.run("init", "-q", "--bare", "--template=", f"--object-format={format or 'sha1'}")
        (self.folder / "objects/info/alternates").write_bytes(os.fsencode(common / "objects") + b"\n")
        with contextlib.suppress(FileNotFoundError), open(open_beneath(common / "shallow"), "rb") as shallow:
            (self.folder / "shallow").write_bytes(shallow.read())

    async def know_of(self, remote: str) -> None:
        """So that a fetch brings only what is new."""
        prefix = f"refs/remotes/{remote}/"
        listed = await self.git.read("for-each-ref", "--format=%(objectname) %(refname)", prefix)
        commits = {line.partition(" ")[0] for line in listed.text.splitlines() if f" {prefix}" in line}
        known = (f"{commit} refs/known/{commit}\n" for commit in sorted(commits))
        (self.folder / "packed-refs").write_bytes("".join(known).encode())


@contextlib.asynccontextmanager
async def relay_to(git: Git, address: Address) -> AsyncIterator[Relay]:
    files = git.reach.workspace.files
    files.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="relay-", dir=files))
    try:
        yield Relay(git, address, folder)
    finally:
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
