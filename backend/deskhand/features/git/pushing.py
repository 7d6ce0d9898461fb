"""Working out a push, so that it can be shown, and then sending exactly that."""

import contextlib
from dataclasses import dataclass

from deskhand.base.problems import Problem
from deskhand.features.git.address import Address
from deskhand.features.git.config import Config
from deskhand.features.git.relay import REMOTE, relay_to
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git
from deskhand.protocol.shape import Words

LISTED = 20
# Through an alias, since that is how git lends its own shell on every system.
PRE_PUSH = (
    "alias.pre-push-hook=!run() { hook=$(git rev-parse --git-path hooks/pre-push); "
    'test -x "$hook" || return 0; printf "%s\\n" "$3" | "$hook" "$1" "$2"; }; run'
)


@dataclass(frozen=True)
class Commits:
    count: int
    listing: str

    @classmethod
    async def among(cls, git: Git, *revisions: str) -> "Commits":
        lines = (await git.read("log", "--format=%h %<(100,trunc)%s", *revisions, "--")).text.splitlines()
        shown = [line.rstrip() for line in lines[:LISTED]] + ["…"] * (len(lines) > LISTED)
        return cls(len(lines), "".join(f"\n{line}" for line in shown))

    @property
    def en(self) -> str:
        return f"{self.count} commit{'s' * (self.count != 1)}"


def remote_of(config: Config, branch: str | None, *, pushing: bool = False) -> str:
    keys = [f"branch.{branch}.pushremote", "remote.pushdefault"] * pushing + [f"branch.{branch}.remote"]
    named = [*map(config.values.get, keys), "origin", *config.remotes]
    return next((name for name in named if name and name in config.remotes), "origin")


@dataclass(frozen=True)
class Push:
    """A branch goes to the one of its name. `known` is where that was when it was last fetched."""

    remote: str
    address: Address
    branch: str
    head: str
    known: str | None
    commits: Commits

    @classmethod
    async def plan(cls, git: Git, branch: str, remote: str | None = None) -> "Push":
        remote = remote or remote_of(git.config, branch, pushing=True)
        address = Address.of(remote, git.config, git.repository.top, pushing=True)
        refs = f"refs/heads/{branch}", f"refs/remotes/{remote}/{branch}"
        listed = await git.read("for-each-ref", "--format=%(refname) %(objectname)", *refs)
        found = dict(line.rpartition(" ")[::2] for line in listed.text.splitlines())
        head, known = map(found.get, refs)
        if head is None:
            raise Problem(
                f"There is no branch {branch} with a commit on it; commit first.",
                f"没有名为 {branch} 且含有提交的分支，请先提交。",
            )
        commits = await Commits.among(git, head, "--not", known or f"--remotes={remote}")
        return cls(remote, address, branch, head, known, commits)

    @property
    def target(self) -> str:
        return f"{self.address.shown} {self.branch}"

    @property
    def words(self) -> Words:
        commits, shown = self.commits, self.address.shown
        return Words(
            en=f"{commits.en} to {self.branch} at {shown}{commits.listing}",
            zh=f"{commits.count} 个提交，推送到 {shown} 的 {self.branch}{commits.listing}",
        )

    async def send(self, git: Git, *, force: bool = False) -> str:
        """A forced push replaces only the commits that were known, and so could be shown."""
        ref, folder = f"refs/heads/{self.branch}", self.address.folder
        line = f"{ref} {self.head} {ref} {self.known or '0' * len(self.head)}"
        await git.change("-c", PRE_PUSH, "pre-push-hook", self.remote, self.address.shown, line)
        options = [f"--force-with-lease={ref}:{self.known or ''}"] * force
        if folder:
            done = await git.change(
                "push",
                *options,
                "--",
                str(folder),
                f"{self.head}:{ref}",
                hooks=False,
                also=_bare(self.address),
            )
        else:
            async with relay_to(git, self.address) as relay:
                await relay.borrow()
                done = await relay.run("push", *options, REMOTE, f"{self.head}:{ref}")
        # The commits have left, so the receipt must say so whatever happens here.
        with contextlib.suppress(Problem):
            await self._remember(git)
        return done.text.replace(self.address.url, self.address.shown)

    async def _remember(self, git: Git) -> None:
        await git.arrange("update-ref", f"refs/remotes/{self.remote}/{self.branch}", self.head)
        if f"branch.{self.branch}.remote" not in git.config.values:
            await git.arrange("config", f"branch.{self.branch}.remote", self.remote)
            await git.arrange("config", f"branch.{self.branch}.merge", f"refs/heads/{self.branch}")


def _bare(address: Address) -> Repository:
    folder = address.folder
    if not (folder and (folder / "HEAD").is_file() and (folder / "objects").is_dir()):
        raise Problem(
            f"{address.shown} is not a bare repository; push to one that `git init --bare` made.",
            f"{address.shown} 不是裸仓库，请推送到由 `git init --bare` 创建的仓库。",
        )
    return Repository(folder, folder, folder)
