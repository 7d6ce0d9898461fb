"""The tools that stage, commit and stash."""

from typing import ClassVar, Literal

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.git.arguments import Message, Paths, Revision
from deskhand.features.git.changes import commit, read_changes, stage, unstage
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import UNSEEN, GitTool, Scope
from deskhand.features.git.tools.reading import existing_commit
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Words


class GitAdd(GitTool):
    """Stage files for a git commit, or `unstage` them. Paths are literal, and "." is everything."""

    keywords: ClassVar[str] = "stage unstage index reset 暂存 添加 取消暂存"
    paths: Paths
    unstage: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.unstage:
            return Title("Unstage", "Unstaged", "取消暂存", " ".join(self.paths))
        return Title("Stage", "Staged", "暂存", " ".join(self.paths))

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        return [*(["restore", "--staged"] if self.unstage else ["add"]), *self.paths]

    async def act(self, git: Git, context: ToolContext) -> str:
        if not self.paths:
            raise ToolError('Name the paths, or give ["."] for everything.')
        found = await read_changes(git, self.paths)
        changes = found.staged if self.unstage else found.unstaged
        await (unstage if self.unstage else stage)(git, changes)
        lines = [
            f"{'left out, as a repository of its own' if c.path.endswith('/') else c.kind}: {c.path}"
            for c in changes
        ]
        return "\n".join(lines) or "Nothing changed: those paths have no such changes, or git ignores them."


class GitCommit(GitTool):
    """Make a git commit as the user. With `paths` it holds only those files, new ones too, and needs no
    git_add; without, it holds what is staged. `amend` replaces the last commit.
    """

    keywords: ClassVar[str] = "amend save changes 提交 修改提交 修订"
    message: Message | None = Field(None, description="May be left out to amend, or to conclude a merge")
    paths: Paths
    amend: bool = False

    def title(self, workspace: Workspace) -> Title:
        subject = (self.message or "").strip().partition("\n")[0]
        if self.amend:
            return Title("Amend the last commit", "Amended the last commit", "修改上一次提交", subject)
        return Title("Commit", "Committed", "提交", subject)

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        return [
            "commit",
            *["--amend"] * self.amend,
            *(["-m", self.message] if self.message else []),
            *self.paths,
        ]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        if not self.amend:
            return []
        if not (git := await self.beforehand(context)):
            return [self.discards(UNSEEN)]
        if not (await git.read("for-each-ref", "--count=1", "--contains=HEAD", "refs/remotes")).text:
            return []
        last = (await git.read("log", "-1", "--format=%h %s")).text
        lost = Words(en=f"Replacing a commit that is already pushed: {last}", zh=f"替换已推送的提交：{last}")
        return [self.discards(lost)]

    async def act(self, git: Git, context: ToolContext) -> str:
        return await commit(git, self.message, self.paths, amend=self.amend)


class GitRevert(GitTool):
    """Make a git commit that undoes an earlier one."""

    keywords: ClassVar[str] = "undo back out 还原 回滚 撤销"
    touches: ClassVar[Scope] = "files"
    ref: Revision

    def title(self, workspace: Workspace) -> Title:
        return Title("Revert", "Reverted", "还原提交", self.ref)

    def command(self) -> list[str]:
        return ["revert", self.ref]

    async def act(self, git: Git, context: ToolContext) -> str:
        git.config.check_identity()
        return (await git.change("revert", "--no-edit", await existing_commit(git, self.ref))).text


class GitStash(GitTool):
    """Put uncommitted changes in git's stash, new files too, or bring them back. `entry` 0 is newest."""

    keywords: ClassVar[str] = "shelve pop 储藏 贮藏 搁置"
    action: Literal["push", "list", "pop", "apply", "drop"] = "push"
    message: Message | None = None
    paths: Paths
    entry: int = Field(0, ge=0)

    def title(self, workspace: Workspace) -> Title:
        return {
            "push": Title("Stash the changes", "Stashed the changes", "储藏改动"),
            "list": Title("List the stashes", "Listed the stashes", "列出储藏"),
            "drop": Title("Drop a stash", "Dropped a stash", "丢弃储藏"),
        }.get(self.action, Title("Bring back a stash", "Brought back a stash", "恢复储藏"))

    def changes(self) -> Scope:
        return "nothing" if self.action == "list" else "history" if self.action == "drop" else "files"

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        rest = {"push": self.paths, "list": []}.get(self.action, [f"stash@{{{self.entry}}}"])
        return ["stash", self.action, *rest]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        if self.action != "drop":
            return []
        if not (git := await self.beforehand(context)):
            return [self.discards(UNSEEN)]
        stash = await existing_commit(git, self.command()[-1])
        name = (await git.read("log", "-1", "--format=%h %s", stash)).text
        files = (await git.read("stash", "show", "--include-untracked", "--stat=100,70,20", stash)).text
        return [
            self.discards(Words(en=f"Dropping the stash {name}\n{files}", zh=f"丢弃储藏 {name}\n{files}"))
        ]

    async def act(self, git: Git, context: ToolContext) -> str:
        if self.action == "list":
            return (await git.read(*self.command())).text or "There are no stashes."
        if self.action != "push":
            return (await git.change(*self.command())).text
        paths = git.pathspecs(self.paths)
        options = ["--include-untracked", *([f"--message={self.message}"] if self.message else [])]
        return (await git.change("stash", "push", *options, *(paths if paths != ["--", ":/"] else []))).text
