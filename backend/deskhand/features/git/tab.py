"""The Changes tab's git. A click is the user's own decision, so it is audited rather than judged."""

import contextlib
import os
from dataclasses import dataclass

from deskhand.base.problems import Conflict, NotFound, Problem
from deskhand.features.git.access import offline_reach, open_git
from deskhand.features.git.changes import read_changes
from deskhand.features.git.pushing import Push
from deskhand.features.git.repository import Repository
from deskhand.features.git.runner import Git
from deskhand.guard.guard import Guard
from deskhand.guard.policy import Policy
from deskhand.guard.rules import Rules
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.git import PATHS_AT_MOST, GitChange, GitPushRequest, GitPushTarget, GitStatus


def chosen(changes: list[GitChange], paths: list[str] | None) -> list[GitChange]:
    wanted = set(paths or ())
    return [change for change in changes if paths is None or change.path in wanted]


@dataclass(frozen=True)
class Tab:
    guard: Guard
    conversation: str
    workspace: Workspace

    async def git(self, repository: Repository | None = None, *, hiding: bool = False) -> Git:
        """`hiding` holds git to what a command may do, for wherever hooks run or the model reads."""
        if not (repository := repository or Repository.around(self.workspace.path)):
            raise NotFound(
                "This folder is not in a git repository; start one.", "此文件夹不在 git 仓库中，请先初始化。"
            )
        guard, workspace, top = self.guard, self.workspace, repository.top
        rules = Rules(guard.account.installation.settings.read().rules, "default", workspace)
        policy = Policy("execute", workspace, rules, "")
        writing = [] if hiding else [Effect(kind="write", target=str(top))]
        reach = await offline_reach(guard, policy, self.conversation, top, writing, hiding=hiding)
        git = await open_git(guard, repository, top, reach, os.environ)
        if git.sandbox is None:
            grants = await guard.grants.in_force(self.conversation, str(workspace.path))
            if policy.judge(Effect(kind="unconfined", target="git"), grants).verdict != "allow":
                raise Problem(
                    "Git can run a repository's own programs, and there is no working sandbox for them; "
                    "fix the sandbox under Safety, or trust this project.",
                    "Git 可能运行仓库自带的程序，而当前没有可用的沙箱；请在“安全”中修复沙箱，或信任此项目。",
                )
        return git

    async def audit(self, kind: str, target: str) -> None:
        await self.guard.audit.record(
            kind=kind, target=target, decision="approved", conversation=self.conversation
        )

    async def status(self) -> GitStatus | None:
        if not (repository := Repository.around(self.workspace.path)):
            return None
        git = await self.git(repository)
        found, target = await read_changes(git), None
        # A remote that cannot be used must not keep the changes from showing.
        with contextlib.suppress(Problem):
            push = await Push.plan(git, found.branch or "HEAD")
            target = GitPushTarget(
                remote=push.remote,
                address=push.address.shown,
                branch=push.branch,
                commits=push.commits.count,
                is_new=push.known is None,
            )
        return GitStatus(
            top=str(repository.top),
            branch=found.branch,
            head=found.head,
            behind=found.behind,
            merging=(repository.own / "MERGE_HEAD").exists(),
            staged=found.staged[:PATHS_AT_MOST],
            unstaged=found.unstaged[:PATHS_AT_MOST],
            staged_count=len(found.staged),
            unstaged_count=len(found.unstaged),
            push=target,
        )

    async def push(self, seen: GitPushRequest) -> None:
        git = await self.git(hiding=True)
        push = await Push.plan(git, seen.branch)
        if (push.head, push.address.shown) != (seen.head, seen.address):
            raise Conflict(
                "The branch or its remote has changed since it was shown; look again, then push.",
                "分支或其远程仓库在显示之后发生了变化，请重新查看后再推送。",
            )
        await self.audit("push", push.target)
        await push.send(git)
