"""The Changes tab over HTTP. Each change answers with the status that it leaves."""

from typing import Annotated

from fastapi import APIRouter, Depends

from deskhand.base.problems import NotFound
from deskhand.features.git import changes
from deskhand.features.git.drafting import draft
from deskhand.features.git.repository import Repository
from deskhand.features.git.tab import Tab, chosen
from deskhand.guard.workspace import still_there
from deskhand.protocol.effects import Diff
from deskhand.protocol.git import GitMessage, GitPaths, GitPushRequest, GitStatus
from deskhand.runtime.caller import Caller

router = APIRouter(prefix="/conversations/{id}/git")


async def _tab(caller: Caller, id: str) -> Tab:
    folder = still_there((await caller.conversations.get(id)).workspace)
    return Tab(caller.guard, id, caller.conversations.workspace(id, folder))


Opened = Annotated[Tab, Depends(_tab)]


@router.get("")
async def get_git_status(tab: Opened) -> GitStatus | None:
    """Null outside a repository."""
    return await tab.status()


@router.get("/diff")
async def get_git_diff(tab: Opened, path: str, staged: bool = False) -> Diff | None:
    """Null for a binary file."""
    git = await tab.git()
    found = await changes.read_changes(git)
    for change in chosen(found.staged if staged else found.unstaged, [path]):
        return await changes.diff_of(git, change, *["--staged"] * staged)
    raise NotFound("This file no longer has such changes.", "此文件已没有这类改动。")


@router.post("/init")
async def init_git(tab: Opened) -> GitStatus | None:
    await (await tab.git(Repository.new(tab.workspace.path))).arrange("init", "-q")
    return await tab.status()


@router.post("/stage")
async def stage_git_files(tab: Opened, request: GitPaths) -> GitStatus | None:
    git = await tab.git()
    await changes.stage(git, chosen((await changes.read_changes(git)).unstaged, request.paths))
    return await tab.status()


@router.post("/unstage")
async def unstage_git_files(tab: Opened, request: GitPaths) -> GitStatus | None:
    git = await tab.git()
    await changes.unstage(git, chosen((await changes.read_changes(git)).staged, request.paths))
    return await tab.status()


@router.post("/discard")
async def discard_git_changes(tab: Opened, request: GitPaths) -> GitStatus | None:
    """Unstaged changes only, and for good."""
    git = await tab.git()
    doomed = chosen((await changes.read_changes(git)).unstaged, request.paths)
    await tab.audit("discard", ", ".join(change.path for change in doomed))
    await changes.discard(git, doomed)
    return await tab.status()


@router.post("/draft")
async def draft_git_message(caller: Caller, tab: Opened) -> GitMessage:
    git = await tab.git(hiding=True)
    return GitMessage(message=await draft(caller.runs, caller.account, tab.conversation, git))


@router.post("/commit")
async def commit_git_changes(tab: Opened, request: GitMessage) -> GitStatus | None:
    await changes.commit(await tab.git(hiding=True), request.message)
    return await tab.status()


@router.post("/push")
async def push_git_branch(tab: Opened, request: GitPushRequest) -> GitStatus | None:
    await tab.push(request)
    return await tab.status()
