"""The tools that reach a remote."""

from typing import ClassVar

from pydantic import Field, PrivateAttr

from deskhand.agent.clearance import host_effect
from deskhand.agent.tool import Result, Title, ToolContext, ToolError, reads, writes
from deskhand.features.git.address import Address
from deskhand.features.git.arguments import Name
from deskhand.features.git.config import Config
from deskhand.features.git.fetching import fetch
from deskhand.features.git.pushing import Commits, Push, remote_of
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import UNSEEN, GitTool, Scope
from deskhand.features.git.tools.branching import merge
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Words

SIGN_IN = Field(False, description="Use the user's credentials, for a private repository. It asks them")


def signs_in(address: Address, wanted: bool) -> bool:
    return address.is_ssh or (wanted and address.host is not None)


def _ruled(context: ToolContext, address: Address) -> list[Effect]:
    """An approval that names the address stands for its host too, unless one of the user's rules objects."""
    host = address.host and host_effect(address.host.name, address.host.private)
    decision = host and context.policy.judge(host)
    return [host] if host and decision and decision.by == "rule" and decision.verdict != "allow" else []


def reading_effects(context: ToolContext, address: Address, *, sign_in: bool) -> list[Effect]:
    if address.host is None:
        return [reads(context.resolve(address.url))]
    if signs_in(address, sign_in):
        return [Effect(kind="sign_in", target=address.shown), *_ruled(context, address)]
    return [host_effect(address.host.name, address.host.private)]


class GitFetch(GitTool):
    """Fetch a git remote's branches, changing no file."""

    keywords: ClassVar[str] = "remote update origin 获取 抓取 远程"
    remote: Name | None = None
    sign_in: bool = SIGN_IN
    _source: tuple[str, Address] = PrivateAttr()

    def title(self, workspace: Workspace) -> Title:
        return Title("Fetch", "Fetched", "获取远程更新", self.remote or "")

    def command(self) -> list[str]:
        return ["fetch", *filter(None, [self.remote])]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        config, repository = await self.config(context), self.repository(context)
        remote = self.remote or remote_of(config, repository.branch)
        self._source = remote, Address.of(remote, config, repository.top)
        return reading_effects(context, self._source[1], sign_in=self.sign_in)

    async def act(self, git: Git, context: ToolContext) -> str:
        remote, address = self._source
        return await fetch(git, remote, address, signed_in=signs_in(address, self.sign_in))


class GitPull(GitFetch):
    """Fetch a git remote and merge its `branch`, by default the current one's upstream."""

    keywords: ClassVar[str] = "remote update sync latest 拉取 更新 同步"
    touches: ClassVar[Scope] = "files"
    branch: Name | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title("Pull", "Pulled", "拉取", f"{self.remote or ''} {self.branch or ''}")

    def command(self) -> list[str]:
        return ["pull", *filter(None, [self.remote, self.branch])]

    async def act(self, git: Git, context: ToolContext) -> str:
        branch = self.branch or _upstream(git.config, git.repository.branch)
        fetched = await super().act(git, context)
        return f"{fetched}\n{await merge(git, f'refs/remotes/{self._source[0]}/{branch}')}"


def _upstream(config: Config, branch: str | None) -> str:
    if branch is None:
        raise ToolError("HEAD is on no branch. Name the branch.")
    return config.values.get(f"branch.{branch}.merge", branch).removeprefix("refs/heads/")


class GitPush(GitTool):
    """Push a git branch, by default the current one, to the remote's of that name. It asks the user."""

    keywords: ClassVar[str] = "publish upload send remote github 推送 上传 发布"
    remote: Name | None = None
    branch: Name | None = None
    force: bool = False
    _target: tuple[str, str] = PrivateAttr()
    _shown: Push | None = PrivateAttr(None)

    def title(self, workspace: Workspace) -> Title:
        return Title("Push", "Pushed", "推送", f"{self.remote or ''} {self.branch or ''}")

    def command(self) -> list[str]:
        return ["push", *["--force"] * self.force, *filter(None, [self.remote, self.branch])]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        config, repository = await self.config(context), self.repository(context)
        if not (branch := self.branch or repository.branch):
            raise ToolError("HEAD is on no branch. Name the branch to push.")
        remote = self.remote or remote_of(config, branch, pushing=True)
        address = Address.of(remote, config, repository.top, pushing=True)
        self._target = branch, remote
        git = await self.beforehand(context)
        push = self._shown = await Push.plan(git, branch, remote) if git else None
        found = [Effect(kind="push", target=f"{address.shown} {branch}", why=push.words if push else None)]
        if folder := address.folder:
            refusal = context.policy.judge(writes(folder))
            found += [writes(folder)] * (refusal.verdict != "allow" and refusal.by != "mode")
        if self.force and not (git and push):
            found.append(self.discards(UNSEEN))
        elif self.force and git and push and push.known:
            gone = await Commits.among(git, push.known, "--not", push.head)
            lost = Words(
                en=f"Removing {gone.en} from {branch} at {address.shown}:{gone.listing}",
                zh=f"从 {address.shown} 的 {branch} 移除 {gone.count} 个提交：{gone.listing}",
            )
            found += [self.discards(lost)] * bool(gone.count)
        return found + _ruled(context, address)

    async def act(self, git: Git, context: ToolContext) -> Result:
        push = self._shown or await Push.plan(git, *self._target)
        return Result(await push.send(git, force=self.force), sent=[push.words])
