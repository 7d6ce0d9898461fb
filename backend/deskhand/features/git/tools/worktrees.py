"""The tool for linked worktrees."""

import asyncio
import shutil
from dataclasses import replace
from typing import ClassVar, Literal

from deskhand.agent.tool import Title, ToolContext, ToolError, writes
from deskhand.base.beneath import beneath
from deskhand.features.git.arguments import Name, Text
from deskhand.features.git.changes import read_changes
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git
from deskhand.features.git.tools.base import GitTool, Scope
from deskhand.features.git.tools.starting import make_folder
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect


class GitWorktree(GitTool):
    """List git worktrees, `add` one at `path` on `branch` (made if new), or `remove` one without edits."""

    keywords: ClassVar[str] = "parallel checkout 工作树 工作区"
    action: Literal["list", "add", "remove"] = "list"
    path: Text | None = None
    branch: Name | None = None

    def title(self, workspace: Workspace) -> Title:
        return {
            "list": Title("List the worktrees", "Listed the worktrees", "列出工作树"),
            "add": Title("Add the worktree", "Added the worktree", "添加工作树", self.path or ""),
            "remove": Title("Remove the worktree", "Removed the worktree", "移除工作树", self.path or ""),
        }[self.action]

    def changes(self) -> Scope:
        return "nothing" if self.action == "list" else "history"

    def command(self) -> list[str]:
        return ["worktree", self.action, *filter(None, [self.path, self.branch])]

    def _place(self, context: ToolContext) -> Repository:
        return Repository.to_be(context.resolve(str(context.resolve(self.folder) / (self.path or ""))))

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        if self.action == "list":
            return []
        if not self.path or (self.action == "add" and not self.branch):
            raise ToolError("Give the worktree's path, and to add one also its branch.")
        return [writes(self._place(context).top)]

    async def act(self, git: Git, context: ToolContext) -> str:
        if self.action == "list":
            return (await git.read("worktree", "list")).text
        place = self._place(context)
        if self.action == "remove":
            return await self._remove(git, place)
        branch = self.branch or ""
        wanted = [branch] if await git.commit_of(f"refs/heads/{branch}") else ["-b", branch]
        make_folder(place.top)
        opened = replace(git.reach, frozen=[path for path in git.reach.frozen if path != place.own])
        await replace(git, reach=opened).arrange(
            "worktree", "add", "-q", "--no-checkout", str(place.top), *wanted
        )
        return (await _inside(git, place).change("reset", "--hard", hooks=False)).text

    async def _remove(self, git: Git, place: Repository) -> str:
        inside = _inside(git, place)
        found = await read_changes(inside)
        if found.staged or found.unstaged:
            raise ToolError("That worktree has uncommitted changes. Commit or stash them there first.")
        if any(path.exists() and path.is_relative_to(place.top) for path in git.reach.hidden):
            raise ToolError("That worktree holds files that are hidden from you. Ask the user to remove it.")
        # Not left to git, which would run the repository's filters while its settings can be written.
        with beneath(place.top) as (name, folder):
            await asyncio.to_thread(shutil.rmtree, name, dir_fd=folder)
        return (await git.arrange("worktree", "remove", str(place.top))).text


def _inside(git: Git, place: Repository) -> Git:
    found = Repository.around(place.top)
    is_linked = found and found.top == place.top and found.own != found.common == git.repository.common
    if not (found and is_linked) or git.reach.workspace.path.is_relative_to(place.top):
        raise ToolError(f"{place.top} is not another linked worktree of this repository.")
    return replace(git, repository=found, folder=found.top)
