"""Opening, commenting, labelling, closing and merging."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.github.api import Api
from deskhand.features.github.places import Place
from deskhand.features.github.tools.contract import InRepository
from deskhand.features.github.tools.issues import Numbered
from deskhand.features.github.tools.sending import Draft, Post, Sending
from deskhand.features.github.tools.wording import line
from deskhand.guard.workspace import Workspace

Heading = Annotated[str, Field(min_length=1, max_length=256)]
Body = Annotated[str, Field(max_length=65_536)]
Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=100)]], Field(max_length=30)]
TITLE, ON, BRANCHES = ("Title", "标题"), ("On", "对象"), ("Branches", "分支")


class GithubCreateIssue(InRepository, Sending):
    """Open a new issue on GitHub."""

    keywords: ClassVar[str] = "file report bug ticket feature request 新建 创建 提交 议题 问题 报告缺陷"
    heading: Heading = Field(alias="title")
    body: Body = ""
    labels: Names = Field(default_factory=list)
    assignees: Names = Field(default_factory=list)

    def title(self, workspace: Workspace) -> Title:
        return Title("Open issue", "Opened issue", "创建议题", self.heading)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        place = await self.place(context)
        body = {"title": self.heading, "body": self.body, "labels": self.labels, "assignees": self.assignees}
        en, zh = f"Issue “{self.heading}” in {place}", f"{place} 的议题“{self.heading}”"
        lines = {
            TITLE: self.heading,
            ("Labels", "标签"): ", ".join(self.labels),
            ("Assignees", "负责人"): ", ".join(self.assignees),
        }
        return Draft(place, "issue", [Post("POST", place.route("issues"), body, en, zh)], lines, self.body)


class GithubCreatePull(InRepository, Sending):
    """Open a pull request on GitHub, from a branch that has been pushed."""

    keywords: ClassVar[str] = "new PR submit propose draft 新建 创建 发起 拉取请求 合并请求"
    heading: Heading = Field(alias="title")
    head: Heading = Field(description="The branch, or owner:branch of a fork")
    base: str | None = Field(None, description="Default: the default branch")
    body: Body = ""
    is_draft: bool = Field(False, alias="draft")

    def title(self, workspace: Workspace) -> Title:
        return Title("Open pull request", "Opened pull request", "创建拉取请求", self.heading)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        place = await self.place(context)
        base = self.base or (await api.get(place.route()))["default_branch"]
        body = {
            "title": self.heading,
            "head": self.head,
            "base": base,
            "body": self.body,
            "draft": self.is_draft,
        }
        en, zh = f"Pull request “{self.heading}” in {place}", f"{place} 的拉取请求“{self.heading}”"
        lines = {
            TITLE: self.heading,
            BRANCHES: f"{self.head} → {base}",
            ("State", "状态"): "draft" * self.is_draft,
        }
        return Draft(place, "pull", [Post("POST", place.route("pulls"), body, en, zh)], lines, self.body)


class _OnIssue(Numbered, Sending):
    async def issue(self, api: Api, context: ToolContext) -> tuple[Place, int, str]:
        """With its title, by which the user can tell that the number is the right one."""
        place, number = await self.numbered(context, self.number)
        return place, number, line(f"#{number} {(await api.get(place.route('issues', number)))['title']}")


class GithubComment(_OnIssue):
    """Post a comment on a GitHub issue or pull request."""

    keywords: ClassVar[str] = "reply answer respond leave PR 评论 回复 留言 议题 拉取请求"
    body: Body = Field(min_length=1)

    def title(self, workspace: Workspace) -> Title:
        return Title("Comment on", "Commented on", "评论", self.subject)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        place, number, named = await self.issue(api, context)
        en, zh = f"Comment on {place}#{number}", f"对 {place}#{number} 的评论"
        post = Post("POST", place.route("issues", number, "comments"), {"body": self.body}, en, zh)
        return Draft(place, "comment", [post], {ON: named}, self.body)


class GithubLabel(_OnIssue):
    """Add labels to a GitHub issue or pull request, or remove them."""

    keywords: ClassVar[str] = "tag triage mark PR 添加 移除 打标签 分类 议题"
    add: Names = Field(default_factory=list)
    remove: Names = Field(default_factory=list)

    def title(self, workspace: Workspace) -> Title:
        return Title("Label", "Labelled", "更改标签", self.subject)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        if not (self.add or self.remove):
            raise ToolError("Name labels to `add` or to `remove`.")
        place, number, named = await self.issue(api, context)
        on, added, posts = f"{place}#{number}", ", ".join(self.add), []
        if self.add:
            path = place.route("issues", number, "labels")
            posts.append(
                Post(
                    "POST", path, {"labels": self.add}, f"Labelled {on}: {added}", f"为 {on} 添加标签 {added}"
                )
            )
        for name in self.remove:
            path = place.route("issues", number, "labels", name)
            posts.append(
                Post("DELETE", path, None, f"Took the label {name} off {on}", f"移除 {on} 的标签 {name}")
            )
        lines = {ON: named, ("Add", "添加"): added, ("Remove", "移除"): ", ".join(self.remove)}
        return Draft(place, "label", posts, lines)


class GithubClose(_OnIssue):
    """Close a GitHub issue or pull request without merging, or reopen it."""

    keywords: ClassVar[str] = "resolve done wontfix PR 关闭 重新打开 议题 拉取请求"
    reason: Literal["completed", "not_planned"] | None = None
    reopen: bool = False

    def title(self, workspace: Workspace) -> Title:
        verbs = ("Reopen", "Reopened", "重新打开") if self.reopen else ("Close", "Closed", "关闭")
        return Title(*verbs, self.subject)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        place, number, named = await self.issue(api, context)
        state, reason = ("open", None) if self.reopen else ("closed", self.reason)
        title, on = self.title(context.workspace), f"{place}#{number}"
        body = {"state": state, "state_reason": reason}
        post = Post("PATCH", place.route("issues", number), body, f"{title.did} {on}", f"{title.zh} {on}")
        return Draft(place, "close", [post], {ON: named, ("New state", "新状态"): line(state, reason)})


class GithubMerge(Numbered, Sending):
    """Merge a pull request on GitHub."""

    keywords: ClassVar[str] = "PR land squash rebase accept 合并 拉取请求 合并请求"
    method: Literal["merge", "squash", "rebase"] = "merge"
    sha: str | None = Field(None, min_length=7, description="The head commit that you reviewed")
    heading: Heading | None = Field(None, alias="title", description="Of the merge commit")
    message: Body | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title("Merge pull request", "Merged pull request", "合并拉取请求", self.subject)

    async def draft(self, api: Api, context: ToolContext) -> Draft:
        place, number = await self.numbered(context, self.number)
        pull = await api.get(place.route("pulls", number))
        on, sha, base = f"{place}#{number}", pull["head"]["sha"], pull["base"]["ref"]
        if pull["state"] != "open":
            raise ToolError(f"{on} is already {'merged' if pull['merged'] else 'closed'}.")
        if self.sha and not sha.startswith(self.sha.lower()):
            raise ToolError(f"The head of {on} is now {sha}; review what has changed first.")
        body = {
            "sha": sha,
            "merge_method": self.method,
            "commit_title": self.heading,
            "commit_message": self.message,
        }
        en, zh = f"Merge of {on} at {sha[:10]} into {base}", f"将 {on}（{sha[:10]}）合并到 {base}"
        lines = {
            ON: line(f"#{number} {pull['title']}"),
            BRANCHES: f"{pull['head']['label']} → {base}",
            ("Head commit", "最新提交"): sha,
            ("Method", "方式"): self.method,
            TITLE: self.heading,
        }
        # With the commit in the deed, no grant can cover one that was pushed after the user looked.
        post = Post("PUT", place.route("pulls", number, "merge"), body, en, zh)
        return Draft(place, f"merge #{number} {sha} into {base}", [post], lines, self.message or "")
