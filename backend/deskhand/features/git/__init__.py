"""Git, for the model and for the Changes tab."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.git.tools.branching import GitBranch, GitCheckout, GitMerge
    from deskhand.features.git.tools.committing import GitAdd, GitCommit, GitRevert, GitStash
    from deskhand.features.git.tools.reading import GitDiff, GitLog, GitShow, GitStatus
    from deskhand.features.git.tools.remotes import GitFetch, GitPull, GitPush
    from deskhand.features.git.tools.starting import GitClone, GitInit
    from deskhand.features.git.tools.worktrees import GitWorktree

    # A search for "git" alone gives the first five.
    return (
        *(GitStatus, GitDiff, GitCommit, GitPush, GitCheckout, GitLog, GitShow, GitAdd, GitBranch, GitStash),
        *(GitMerge, GitRevert, GitWorktree, GitFetch, GitPull, GitClone, GitInit),
    )


def _routes() -> "APIRouter":
    from deskhand.features.git.routes import router

    return router


FEATURE = Feature(
    "git", Toolset(_tools, index="git: commit, branch, push and the rest"), routes=Routes(_routes, "git")
)
