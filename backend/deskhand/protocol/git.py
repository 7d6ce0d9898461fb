"""A repository as the Changes tab sees it. Paths are relative to the top of its working tree."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.shape import Shape

GitChangeKind = Literal["added", "modified", "deleted", "renamed", "untracked", "conflict"]
PATHS_AT_MOST = 500
MESSAGE_CHARACTERS = 20_000


class GitChange(Shape):
    """`source` is the earlier name of a renamed file."""

    path: str
    kind: GitChangeKind
    source: str | None = None


class GitPushTarget(Shape):
    """`address` is without its user and password. `commits` are those not known to be there."""

    remote: str
    address: str
    branch: str
    commits: int
    is_new: bool


class GitStatus(Shape):
    """`branch` is None for a detached HEAD, and `head` before the first commit. The counts are whole."""

    top: str
    branch: str | None
    head: str | None
    behind: int
    merging: bool
    staged: list[GitChange]
    unstaged: list[GitChange]
    staged_count: int
    unstaged_count: int
    push: GitPushTarget | None


class GitPaths(Shape):
    """None stands for every changed file."""

    paths: list[str] | None = Field(None, min_length=1, max_length=PATHS_AT_MOST)


class GitMessage(Shape):
    message: str = Field(min_length=1, max_length=MESSAGE_CHARACTERS, pattern=r"^[^\x00]*$")


class GitPushRequest(Shape):
    """What was on screen. If it is no longer so, nothing is pushed."""

    head: str
    address: str
    branch: str
