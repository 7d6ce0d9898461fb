"""The tools for branches, checkouts and merges."""

from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.git.arguments import Name, Paths, Revision
from deskhand.features.git.changes import diff_of, read_changes
from deskhand.features.git.pushing import LISTED, Commits
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import UNSEEN, GitTool, Scope
from deskhand.features.git.tools.reading import existing_commit
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.shape import Words


async def _lost_edits(tool: GitTool, context: ToolContext, target: str) -> list[Effect]:
    """Those to the named paths, or to any. A new file is lost only if `target` has one of its name."""
    if not (git := await tool.beforehand(context)):
        return [tool.discards(UNSEEN)]
    found = await read_changes(git, tool.named())
    edits = {change.path: change for change in (*found.staged, *found.unstaged)}
    if any(change.kind == "untracked" for change in edits.values()):
        listed = await git.read(
            "ls-tree", "-rtz", "--name-only", "--full-tree", await existing_commit(git, target)
        )
        taken = set(listed.text.split("\0"))
        edits = {path: c for path, c in edits.items() if c.kind != "untracked" or path in taken}
    if not edits:
        return []
    names = "".join(f"\n{path}" for path in list(edits)[:LISTED]) + "\n…" * (len(edits) > LISTED)
    lost = Words(en=f"Discarding the uncommitted changes to:{names}", zh=f"丢弃这些文件未提交的改动：{names}")
    shown = await diff_of(git, next(iter(edits.values())), "HEAD") if len(edits) == 1 and found.head else None
    return [tool.discards(lost, shown)]


class GitBranch(GitTool):
    """List git branches and remotes. With `name`, create that branch at `start`, or `delete` it."""

    keywords: ClassVar[str] = "branches remote 分支 新建 删除"
    name: Name | None = None
    start: Revision = "HEAD"
    delete: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.name is None:
            return Title("List the branches", "Listed the branches", "列出分支")
        if self.delete:
            return Title("Delete the branch", "Deleted the branch", "删除分支", self.name)
        return Title("Create the branch", "Created the branch", "创建分支", self.name)

    def changes(self) -> Scope:
        return "history" if self.name else "nothing"

    def command(self) -> list[str]:
        if self.name is None:
            return ["branch", "--all", "-vv"]
        return ["branch", "-D", self.name] if self.delete else ["branch", self.name, self.start]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        if not (self.name and self.delete):
            return []
        if not (git := await self.beforehand(context)):
            return [self.discards(UNSEEN)]
        tip = await existing_commit(git, f"refs/heads/{self.name}")
        only = await Commits.among(git, tip, "--not", "HEAD")
        lost = Words(
            en=f"Deleting the branch {self.name}, with {only.en} not merged here:{only.listing}",
            zh=f"删除分支 {self.name}，其中有 {only.count} 个提交尚未合并：{only.listing}",
        )
        return [self.discards(lost)] if only.count else []

    async def act(self, git: Git, context: ToolContext) -> str:
        if self.name:
            return (await git.arrange(*self.command())).text
        return f"{(await git.read(*self.command())).text}\nRemotes: {', '.join(git.config.remotes) or 'none'}"


class GitCheckout(GitTool):
    """Switch git to the branch or commit `ref`, or to a new branch `create` that starts there. With `paths`,
    restore only those files from `ref`, discarding their edits.
    """

    keywords: ClassVar[str] = "switch branch restore discard 切换 分支 检出 恢复 丢弃"
    touches: ClassVar[Scope] = "files"
    ref: Revision = "HEAD"
    create: Name | None = None
    paths: Paths
    force: bool = Field(False, description="Discard uncommitted edits")

    def title(self, workspace: Workspace) -> Title:
        if self.paths:
            return Title("Restore", "Restored", "恢复", " ".join(self.paths))
        return Title("Switch to", "Switched to", "切换到", self.create or self.ref)

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        rest = ["--", *self.paths] if self.paths else []
        return [
            "checkout",
            *["--force"] * self.force,
            *(["-b", self.create] if self.create else []),
            self.ref,
            *rest,
        ]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        return await _lost_edits(self, context, self.ref) if self.paths or self.force else []

    async def act(self, git: Git, context: ToolContext) -> str:
        if self.paths:
            return (
                await git.change("checkout", await existing_commit(git, self.ref), *git.pathspecs(self.paths))
            ).text
        options = ["--no-guess", *["--force"] * self.force]
        if self.create:
            start = [] if self.ref == "HEAD" else [self.ref]
            return (
                await git.change("checkout", *options, "--no-track", "-b", self.create, *start, "--")
            ).text
        # Made in a step of its own, since a branch's upstream is a setting, which a checkout cannot write.
        for remote in [] if await git.commit_of(self.ref) else git.config.remotes:
            if await git.commit_of(theirs := f"refs/remotes/{remote}/{self.ref}"):
                await git.arrange("branch", "--track", self.ref, theirs)
                break
        return (await git.change("checkout", *options, self.ref, "--")).text


async def merge(git: Git, revision: str) -> str:
    return (await git.change("merge", "--no-edit", "--no-autostash", "--", revision)).text


class GitMerge(GitTool):
    """Merge `ref` into the current git branch. After conflicts, edit the files, git_add them and git_commit;
    or `abort` the merge or revert that is under way.
    """

    keywords: ClassVar[str] = "conflict branch 合并 冲突"
    touches: ClassVar[Scope] = "files"
    ref: Revision | None = None
    abort: bool = False

    def title(self, workspace: Workspace) -> Title:
        if self.abort:
            return Title("Abandon the merge", "Abandoned the merge", "放弃合并")
        return Title("Merge", "Merged", "合并", self.ref or "")

    def command(self) -> list[str]:
        return ["merge", "--abort" if self.abort else self.ref or ""]

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        if not (self.abort or self.ref):
            raise ToolError("Give the ref to merge.")
        return await _lost_edits(self, context, "HEAD") if self.abort else []

    async def act(self, git: Git, context: ToolContext) -> str:
        if self.ref and not self.abort:
            return await merge(git, self.ref)
        reverting = (git.repository.own / "REVERT_HEAD").exists()
        return (await git.change("revert" if reverting else "merge", "--abort")).text
