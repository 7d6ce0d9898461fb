"""Running git in one repository, with no more rights than each kind of step needs."""

import asyncio
import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakValueDictionary

from deskhand.base.processes import ProcessTree
from deskhand.features.git.config import Config, as_variables
from deskhand.features.git.mending import kept_whole
from deskhand.features.git.process import UNATTENDED, Done, finish
from deskhand.features.git.repository import Repository
from deskhand.guard.reach import Destination, Reach
from deskhand.guard.sandbox.layout import within
from deskhand.guard.sandbox.service import Sandbox

FIXED = {
    "core.fsmonitor": "false",
    "core.quotepath": "false",
    "core.safecrlf": "false",
    "color.ui": "never",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "submodule.recurse": "false",
    "fetch.recursesubmodules": "false",
    "log.showsignature": "false",
    "commit.gpgsign": "false",
    "user.useconfigonly": "true",
    "safe.barerepository": "explicit",
}
# The sandbox's HOME is the model's to write, so the settings there must not count.
CONFINED = {"core.attributesfile": os.devnull, "http.proxyauthmethod": "basic"}
NO_HOOKS = {"core.hookspath": os.devnull}

# Replacing `config` lifts the protection that a hook running beside it was given, so changes take turns.
_turns: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


async def never(*_: object) -> bool:
    return False


async def unnoted(destination: Destination, allowed: bool) -> None:
    return


@dataclass(frozen=True)
class Git:
    """Runs in `folder`. Without a `sandbox`, the user has let git run unconfined."""

    repository: Repository
    folder: Path
    config: Config
    sandbox: Sandbox | None
    reach: Reach

    def pathspecs(self, paths: Sequence[str] = (), whole: str = ":/") -> list[str]:
        """These paths as they are spelt, or else the `whole`, without what is hidden from the model."""
        top = self.repository.top
        hidden = [path.relative_to(top).as_posix() for path in self.reach.hidden if within(path.parent, top)]
        named = [f":(literal){path}" for path in paths] or [whole]
        return ["--", *named, *(f":(exclude,literal,top){path}" for path in hidden)]

    async def read(self, *arguments: str) -> Done:
        return (await self.probe(*arguments)).checked()

    async def probe(self, *arguments: str) -> Done:
        """Nothing of the user's can be written or sent, and a failure is an answer."""
        reach = self.reach
        readable = [*reach.read, *reach.write, *self.repository.stores]
        reach = replace(reach, read=readable, write=[], permitted=never, ask=never, note=unnoted)
        return await self._run(["--no-optional-locks", *arguments], reach, NO_HOOKS)

    async def commit_of(self, revision: str) -> str | None:
        done = await self.probe("rev-parse", "--verify", "-q", "--end-of-options", f"{revision}^{{commit}}")
        return done.text.rpartition("\n")[2] if done.code == 0 else None

    async def change(self, *arguments: str, hooks: bool = True, also: Repository | None = None) -> Done:
        """Hooks and filters may run, so the history can be written but its settings cannot."""
        repositories = [self.repository, *([also] if also else [])]
        reach = self._opening([store for each in repositories for store in each.stores])
        settings = [path for each in repositories for path in each.settings]
        packs = [self.repository.common / "objects" / "pack"] if hooks else []
        reach = replace(reach, frozen=[*reach.frozen, *settings, *filter(Path.exists, packs)])
        async with _turns.setdefault(self.repository.common, asyncio.Lock()):
            with kept_whole(self.repository):
                done = await self._run(arguments, reach, {} if hooks else NO_HOOKS)
        return done.checked()

    async def arrange(self, *arguments: str) -> Done:
        """Settings can be written, so this is only for steps that run no program of the repository's."""
        async with _turns.setdefault(self.repository.common, asyncio.Lock()):
            with self.sandbox.approved_work() if self.sandbox else contextlib.nullcontext():
                # From further down, git could come upon a repository that a command made.
                at_top = replace(self, folder=self.repository.top)
                done = await at_top._run(arguments, self._opening(self.repository.stores), NO_HOOKS)
        return done.checked()

    def _opening(self, stores: Sequence[Path]) -> Reach:
        frozen = [path for path in self.reach.frozen if path not in stores]
        return replace(self.reach, write=[*self.reach.write, *stores], frozen=frozen)

    async def _run(self, arguments: Sequence[str], reach: Reach, settings: dict[str, str]) -> Done:
        config, sandbox = self.config, self.sandbox
        program = "git" if sandbox and sandbox.kind.shell else config.program
        argv = [program, "-C", str(self.folder), *arguments]
        variables = UNATTENDED | {"GIT_ALLOW_PROTOCOL": "http:https:file"}
        if sandbox is None:
            environment = {**config.environment, **variables, **as_variables((FIXED | settings).items())}
            return await finish(lambda take: ProcessTree.start(argv, self.folder, environment, take))
        variables |= as_variables((config.carried() | FIXED | CONFINED | settings).items())
        variables["GIT_CONFIG_GLOBAL"] = os.devnull
        reach = replace(reach, read=[*reach.read, *config.files()])
        return await finish(lambda take: sandbox.start(argv, reach, config.environment, variables, take))
