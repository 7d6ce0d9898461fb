"""Reading issues and pull requests."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import ClassVar, Literal

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext
from deskhand.features.github.api import PAGE, Api, Json
from deskhand.features.github.places import Place
from deskhand.features.github.refusals import Refused
from deskhand.features.github.tools import wording
from deskhand.features.github.tools.contract import InRepository, Paged
from deskhand.features.github.tools.wording import day, line, lines, quoted, who
from deskhand.guard.workspace import Workspace

State = Literal["open", "closed", "all"]
UNREMARKABLE = ("success", "skipped", "neutral")


class Numbered(InRepository):
    number: str = Field(description="Number or URL")

    @property
    def subject(self) -> str:
        return self.number if "/" in self.number else f"{self.repo or ''}#{self.number.removeprefix('#')}"


class GithubIssues(InRepository, Paged):
    """List the issues of a GitHub repository, newest first."""

    keywords: ClassVar[str] = "open bugs tickets backlog assigned 议题 问题 列表 未关闭 缺陷 工单"
    state: State = "open"
    labels: list[str] = Field(default_factory=list)
    assignee: str | None = None
    author: str | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title("List GitHub issues", "Listed GitHub issues", "列出 GitHub 议题", self.named())

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context)
        listing = await api.pages(
            place.route("issues"),
            self.limit,
            self.skip,
            keep=lambda item: "pull_request" not in item,
            state=self.state,
            labels=",".join(self.labels),
            assignee=self.assignee,
            creator=self.author,
        )
        return self.rows(f"{self.state.title()} issues of {place}", listing, wording.issue)


class GithubIssue(Numbered, Paged):
    """Read a GitHub issue and its comments."""

    keywords: ClassVar[str] = "bug report ticket discussion thread 议题 问题 详情 评论 讨论"

    def title(self, workspace: Workspace) -> Title:
        return Title("Read issue", "Read issue", "查看议题", self.subject)

    async def read(self, api: Api, context: ToolContext) -> str:
        place, number = await self.numbered(context, self.number)
        found, comments = await asyncio.gather(
            api.get(place.route("issues", number)),
            api.pages(place.route("issues", number, "comments"), self.limit, self.skip),
        )
        milestone = found.get("milestone") and f"milestone {found['milestone']['title']}"
        return lines(
            wording.issue(found),
            line(found["html_url"], found.get("state_reason"), milestone),
            None if self.skip else quoted(found.get("body")),
            self.rows("Comments", comments, wording.comment),
        )


def _pull(item: Json) -> str:
    return line(wording.issue(item), f"{item['head']['label']} into {item['base']['ref']}")


class GithubPulls(InRepository, Paged):
    """List the pull requests of a GitHub repository, newest first."""

    keywords: ClassVar[str] = "open PRs waiting 拉取请求 合并请求 列表"
    state: State = "open"
    head: str | None = Field(None, description="Only from this branch")
    base: str | None = Field(None, description="Only into this branch")

    def title(self, workspace: Workspace) -> Title:
        return Title("List pull requests", "Listed pull requests", "列出拉取请求", self.named())

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context)
        # GitHub ignores a branch that does not name its owner.
        head = self.head and (self.head if ":" in self.head else f"{place.owner}:{self.head}")
        listing = await api.pages(
            place.route("pulls"), self.limit, self.skip, state=self.state, head=head, base=self.base
        )
        return self.rows(f"{self.state.title()} pull requests of {place}", listing, _pull)


def _review(item: Json) -> str:
    heading = line(who(item.get("user")), item["state"].lower(), day(item.get("submitted_at")))
    return lines(heading, quoted(item.get("body")))


def _remark(item: Json) -> str:
    where = f"{item['path']}:{item.get('line') or item.get('original_line') or ''}".removesuffix(":")
    return f"{line(where, item.get('in_reply_to_id') and 'reply')} · {wording.comment(item)}"


async def _checks(api: Api, place: Place, commit: str) -> str:
    """Other services than Actions often report a status rather than a check run."""
    try:
        runs, statuses = await asyncio.gather(
            api.pages(place.route("commits", commit, "check-runs"), PAGE, under="check_runs"),
            api.pages(place.route("commits", commit, "status"), PAGE, under="statuses"),
        )
    except Refused as refused:
        if refused.status not in (403, 404):  # a fine-grained token may see the pull request but not these
            raise
        return "Checks: the token may not read them."
    checks = [(run["name"], wording.outcome(run), run.get("html_url")) for run in runs.items]
    checks += [(status["context"], status["state"], status.get("target_url")) for status in statuses.items]
    counts = Counter(outcome for _, outcome, _ in checks)
    summary = ", ".join(f"{count} {outcome}" for outcome, count in counts.items()) or "none"
    notable = (line(*check) for check in checks if check[1] not in UNREMARKABLE)
    return lines(f"Checks: {summary}{', and more' * (runs.more or statuses.more)}", *notable)


class GithubPull(Numbered, Paged):
    """Read a GitHub pull request: its description, checks and comments, or another `part` of it."""

    keywords: ClassVar[str] = (
        "PR review diff changed files feedback 拉取请求 合并请求 审查 评审 改动 文件 意见"
    )
    part: Literal["overview", "files", "reviews", "commits"] = "overview"

    def title(self, workspace: Workspace) -> Title:
        return Title("Read pull request", "Read pull request", "查看拉取请求", self.subject)

    async def read(self, api: Api, context: ToolContext) -> str:
        place, number = await self.numbered(context, self.number)

        async def section(heading: str, row: Callable[[Json], str], *path: str | int) -> str:
            return self.rows(heading, await api.pages(place.route(*path), self.limit, self.skip), row)

        if self.part != "overview":
            row = {"files": wording.changed_file, "commits": wording.commit, "reviews": _review}[self.part]
            sections = [section(f"{self.part.title()} of {place}#{number}", row, "pulls", number, self.part)]
            if self.part == "reviews":
                sections.append(section("Comments on lines", _remark, "pulls", number, "comments"))
            return lines(*await asyncio.gather(*sections))
        found = await api.get(place.route("pulls", number))
        facts = line(
            f"head {found['head']['sha']}",
            f"{found['commits']} commits",
            f"{found['changed_files']} files +{found['additions']} -{found['deletions']}",
            f"{found['review_comments']} comments on lines",
            found["state"] == "open" and f"mergeable: {found['mergeable_state']}",
        )
        rest = await asyncio.gather(
            _checks(api, place, found["head"]["sha"]),
            section("Comments", wording.comment, "issues", number, "comments"),
        )
        return lines(
            _pull(found), found["html_url"], facts, None if self.skip else quoted(found["body"]), *rest
        )
