"""GitHub: reading it freely, and posting to it with the user's approval."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskhand.agent.tool import Tool
from deskhand.agent.toolbox import Toolset
from deskhand.runtime.feature import Feature, Routes

if TYPE_CHECKING:
    from fastapi import APIRouter


def _tools() -> Sequence[type[Tool]]:
    from deskhand.features.github.tools import actions, code, issues, posting, projects, repositories

    # A search for "github" alone gives the first five.
    return (
        *(repositories.GithubRepo, repositories.GithubSearch, code.GithubFile, issues.GithubIssue),
        *(issues.GithubPull, issues.GithubIssues, issues.GithubPulls, code.GithubCommits, code.GithubCommit),
        *(repositories.GithubRepos, repositories.GithubList, repositories.GithubReleases),
        *(actions.GithubRuns, actions.GithubRun, projects.GithubProjects, repositories.GithubStatus),
        *(posting.GithubCreateIssue, posting.GithubCreatePull, posting.GithubComment),
        *(posting.GithubLabel, posting.GithubClose, posting.GithubMerge),
    )


def _check() -> str:
    from deskhand.agent.schemas import describe

    return f"{len([describe(tool) for tool in _tools()])} tools"


def _routes() -> "APIRouter":
    from deskhand.features.github.routes import router

    return router


FEATURE = Feature(
    "github",
    Toolset(_tools, index="github: issues, PRs, code, CI"),
    check=_check,
    routes=Routes(_routes, "github"),
)
