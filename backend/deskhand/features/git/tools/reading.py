"""The tools that only look, and so proceed in every mode."""

from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.git.arguments import Paths, Revision, Text
from deskhand.features.git.changes import PLAIN_DIFF
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import GitTool, Scope
from deskhand.guard.workspace import Workspace


async def existing_commit(git: Git, revision: str) -> str:
    if found := await git.commit_of(revision):
        return found
    raise ToolError(f"There is no commit {revision}. git_log and git_branch list those that exist.")


class GitStatus(GitTool):
    """Show the git branch, and which files are staged, changed or new."""

    keywords: ClassVar[str] = "repository changes uncommitted 仓库 状态 改动 未提交"
    touches: ClassVar[Scope] = "nothing"

    def title(self, workspace: Workspace) -> Title:
        return Title("Check the repository", "Checked the repository", "查看仓库状态")

    def command(self) -> list[str]:
        return ["status"]

    async def act(self, git: Git, context: ToolContext) -> str:
        return (await git.read("status", "--short", "--branch", *git.pathspecs())).text


class GitDiff(GitTool):
    """Show git's diff of unstaged changes, of `staged` ones, or against `ref` (a commit, or A..B)."""

    keywords: ClassVar[str] = "compare changes patch 差异 对比 比较 改动"
    touches: ClassVar[Scope] = "nothing"
    paths: Paths
    staged: bool = False
    ref: Revision | None = None
    stat: bool = Field(False, description="Only the files and their line counts")

    def title(self, workspace: Workspace) -> Title:
        return Title("Look at the changes", "Looked at the changes", "查看改动", " ".join(self.paths))

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        return ["diff", *["--staged"] * self.staged, *["--stat"] * self.stat, *filter(None, [self.ref])]

    async def act(self, git: Git, context: ToolContext) -> str:
        for end in filter(None, (self.ref or "").replace("...", "..").split("..")):
            await existing_commit(git, end)
        _, *options = self.command()
        return (
            await git.read("diff", *PLAIN_DIFF, *options, *git.pathspecs(self.paths))
        ).text or "No changes."


class GitLog(GitTool):
    """List git commits, newest first. `ref` is a branch, a commit or A..B."""

    keywords: ClassVar[str] = "history commits who when 历史 日志 记录"
    touches: ClassVar[Scope] = "nothing"
    ref: Revision = "HEAD"
    paths: Paths
    count: int = Field(20, ge=1, le=500)

    def title(self, workspace: Workspace) -> Title:
        return Title("Read the history", "Read the history", "查看提交历史", " ".join(self.paths))

    def named(self) -> list[str]:
        return self.paths

    def command(self) -> list[str]:
        return ["log", f"--max-count={self.count}", self.ref]

    async def act(self, git: Git, context: ToolContext) -> str:
        paths = git.pathspecs(self.paths) if self.paths else ["--"]
        return (await git.read(*self.command(), "--format=%h %as %an%d: %s", *paths)).text or "No commits."


class GitShow(GitTool):
    """Show a git commit with its diff, or with `path` that file as it was in the commit."""

    keywords: ClassVar[str] = "revision version 查看 版本 旧版"
    touches: ClassVar[Scope] = "nothing"
    ref: Revision = "HEAD"
    path: Text | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title("Look at commit", "Looked at commit", "查看提交", f"{self.ref} {self.path or ''}")

    def named(self) -> list[str]:
        return [self.path] if self.path else []

    def command(self) -> list[str]:
        return ["show", self.ref, *self.named()]

    async def act(self, git: Git, context: ToolContext) -> str:
        commit = await existing_commit(git, self.ref)
        if self.path:
            path = context.resolve(str(git.folder / self.path), follow=False)
            if not path.is_relative_to(top := git.repository.top):
                raise ToolError(f"{self.path} is outside the repository.")
            return (await git.read("cat-file", "-p", f"{commit}:{path.relative_to(top).as_posix()}")).text
        options = ("--stat", "--patch", "--sparse", "--full-history")
        return (await git.read("show", *PLAIN_DIFF, *options, commit, *git.pathspecs())).text
