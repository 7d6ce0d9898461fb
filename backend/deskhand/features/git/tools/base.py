"""What every git tool declares, and how it gets its git."""

import os
import shlex
from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field, PrivateAttr

from deskhand.agent.tool import Result, Tool, ToolContext, ToolError, reads, writes
from deskhand.base.problems import Problem
from deskhand.features.git.access import offline_reach, open_git
from deskhand.features.git.arguments import Text
from deskhand.features.git.config import Config
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git
from deskhand.protocol.effects import Command, Effect, Preview
from deskhand.protocol.shape import Words

Scope = Literal["nothing", "history", "files"]
UNSEEN = Words(
    en="Whatever this drops: without a sandbox, git cannot look beforehand.",
    zh="此操作丢弃的任何内容：没有沙箱，git 无法预先查看。",
)


class GitTool(Tool):
    folder: Text = Field(".", description="A folder in the repository. Paths are relative to it")
    _declared: list[Effect] = PrivateAttr(default_factory=list)
    touches: ClassVar[Scope] = "history"

    @abstractmethod
    def command(self) -> list[str]:
        """What a person would type after `git`, for approvals, receipts and command rules."""

    @abstractmethod
    async def act(self, git: Git, context: ToolContext) -> str | Result: ...

    def changes(self) -> Scope:
        return self.touches

    def named(self) -> list[str]:
        """The paths that the call names."""
        return []

    async def more_effects(self, context: ToolContext) -> list[Effect]:
        return []

    def repository(self, context: ToolContext) -> Repository:
        folder = context.resolve(self.folder)
        if not folder.is_dir() or not (found := Repository.around(folder)):
            raise ToolError(f"{self.folder} is not a folder in a git repository. Name one, or call git_init.")
        return found

    async def config(self, context: ToolContext) -> Config:
        return await Config.read(context.environment, [context.workspace.path], self.repository(context).own)

    @property
    def typed(self) -> str:
        return shlex.join(["git", *(["-C", self.folder] if self.folder != "." else []), *self.command()])

    def discards(self, what: Words, preview: Preview | None = None) -> Effect:
        return Effect(kind="discard", target=self.typed, why=what, preview=preview)

    async def effects(self, context: ToolContext) -> list[Effect]:
        workspace, folder, changes = context.workspace, context.resolve(self.folder), self.changes()
        repository, command = self.repository(context), Command(text=self.typed, language="sh")
        top, found = repository.top, []
        if problem := await context.guard.sandbox.problem():
            found.append(Effect(kind="unconfined", target=self.typed, preview=command, why=problem.words))
        elif changes != "nothing":
            command.confined = True
            found.append(Effect(kind="execute", target=self.typed, preview=command))
        if changes != "nothing" and context.policy.mode == "plan":
            return [writes(top)]
        if workspace.contains(top):
            found.append(writes(top) if changes != "nothing" and top != workspace.path else reads(top))
        elif changes == "files" or (changes == "history" and not workspace.contains(folder)):
            found.append(Effect(kind="write", target=str(top), lasting=True))
        else:
            found.append(Effect(kind="read", target=str(top), lasting=True))
        paths = (context.resolve(os.path.join(folder, path), follow=False) for path in self.named())
        self._declared = found + [reads(path) for path in paths if path.is_relative_to(top)]
        grants = await context.guard.grants.in_force(context.conversation, str(workspace.path))
        # Looking further would run git where it may not, and its errors would tell the model what is there.
        if context.policy.judge(reads(top), grants).verdict == "deny":
            return self._declared
        try:
            self._declared += await self.more_effects(context)
        except Problem as fault:
            raise ToolError(fault.en) from None
        return self._declared

    async def beforehand(self, context: ToolContext) -> Git | None:
        """For looking at what the call would do. None where even that would need approval."""
        if await context.guard.sandbox.problem() and not await context.is_trusted():
            return None
        return await self._git(context)

    async def _git(self, context: ToolContext) -> Git:
        guard, repository = context.guard, self.repository(context)
        reach = context.reach or await offline_reach(
            guard, context.policy, context.conversation, repository.top, self._declared, hiding=True
        )
        git = await open_git(guard, repository, context.resolve(self.folder), reach, context.environment)
        if git.sandbox is None and not any(effect.kind == "unconfined" for effect in self._declared):
            raise ToolError("The sandbox has just stopped working. Call again.")
        return git

    async def run(self, context: ToolContext) -> Result:
        previews = [e.preview for e in self._declared if e.kind in ("execute", "unconfined") and e.preview]
        try:
            outcome = await self.act(await self._git(context), context)
        except Problem as problem:
            raise ToolError(problem.en) from None
        result = outcome if isinstance(outcome, Result) else Result(outcome or "Done.")
        result.previews = [preview.model_copy(update={"exit_code": 0}) for preview in previews]
        return result
