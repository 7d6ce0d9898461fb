"""Repositories, their lists and releases, search, and the user's own standing."""

import asyncio
import base64
from collections.abc import Callable
from typing import ClassVar, Literal

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext, ToolError
from deskhand.features.github import places
from deskhand.features.github.api import Api, Json, route
from deskhand.features.github.refusals import Refused, clock
from deskhand.features.github.standing import standing
from deskhand.features.github.tools import wording
from deskhand.features.github.tools.contract import InRepository, Paged, Reading
from deskhand.features.github.tools.wording import day, line, lines, quoted
from deskhand.guard.workspace import Workspace

README_CHARACTERS = 3000
ROWS: dict[str, tuple[str, Callable[[Json], str]]] = {
    "branches": (
        "分支",
        lambda b: line(b["name"], b["commit"]["sha"][:10], b.get("protected") and "protected"),
    ),
    "tags": ("标签", lambda tag: line(tag["name"], tag["commit"]["sha"][:10])),
    "labels": ("议题标签", lambda label: line(label["name"], label.get("description"))),
    "contributors": ("贡献者", lambda user: line(wording.who(user), f"{user['contributions']:,} commits")),
}


async def _readme(api: Api, place: places.Place) -> str:
    try:
        file = await api.get(place.route("readme"))
    except Refused as refused:
        if refused.status != 404:
            raise
        return ""
    text = base64.b64decode(file["content"]).decode(errors="replace")
    return lines(f"{file['path']}:", quoted(text, README_CHARACTERS))


class GithubRepo(InRepository, Reading):
    """Describe a GitHub repository: stars, language, licence, default branch and the start of its README."""

    keywords: ClassVar[str] = "overview about info forks topics license 仓库 简介 概况 信息 星标 许可证"

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Look at GitHub repository", "Looked at GitHub repository", "查看 GitHub 仓库", self.named()
        )

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context)
        found, readme = await asyncio.gather(api.get(place.route()), _readme(api, place))
        facts = line(
            f"default branch {found['default_branch']}",
            f"{found['forks_count']:,} forks",
            f"{found['open_issues_count']:,} open issues and pull requests",
            (found.get("license") or {}).get("name"),
            found.get("parent") and f"forked from {found['parent']['full_name']}",
            wording.labels(found.get("topics")),
        )
        return lines(wording.repository(found), facts, line(found["html_url"], found.get("homepage")), readme)


class GithubRepos(Paged):
    """List the GitHub repositories of a user or organization, or without `owner` the user's own."""

    keywords: ClassVar[str] = "my repos account org 我的 仓库列表 组织 用户"
    owner: str | None = None

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "List GitHub repositories", "Listed GitHub repositories", "列出 GitHub 仓库", self.owner or ""
        )

    async def read(self, api: Api, context: ToolContext) -> str:
        path, heading = "/user/repos", "Your repositories"
        if self.owner:
            kind, name = await owner_of(api, places.segments(self.owner, api.site)[0])
            path, heading = route(kind, name, "repos"), f"Repositories of {name}"
        return self.rows(
            heading, await api.pages(path, self.limit, self.skip, sort="pushed"), wording.repository
        )


async def owner_of(api: Api, parts: list[str]) -> tuple[str, str]:
    """`orgs` or `users`, and the name, from the segments of a name or an address."""
    if len(parts) > 1 and parts[0] in ("orgs", "users"):
        return parts[0], parts[1]
    name = parts[0].removeprefix("@") if parts else ""
    return "orgs" if (await api.get(route("users", name)))["type"] == "Organization" else "users", name


class GithubList(InRepository, Paged):
    """List a GitHub repository's branches, tags, labels or contributors."""

    keywords: ClassVar[str] = "remote authors maintainers 远程 分支 标签 贡献者 作者"
    what: Literal["branches", "tags", "labels", "contributors"]

    def title(self, workspace: Workspace) -> Title:
        zh = f"列出 GitHub {ROWS[self.what][0]}"
        return Title(f"List GitHub {self.what}", f"Listed GitHub {self.what}", zh, self.named())

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context)
        listing = await api.pages(place.route(self.what), self.limit, self.skip)
        return self.rows(f"{self.what.title()} of {place}", listing, ROWS[self.what][1])


def _release(item: Json) -> str:
    name = item.get("name") != item["tag_name"] and item.get("name")
    flags = (flag for flag in ("draft", "prerelease") if item.get(flag))
    return line(item["tag_name"], name, *flags, day(item.get("published_at")))


class GithubReleases(InRepository, Paged):
    """List a GitHub repository's releases, or read the notes and downloads of one."""

    keywords: ClassVar[str] = "latest version changelog assets 发行版 发布 最新版本 更新日志 下载"
    tag: str | None = Field(None, description="A tag, `latest` or URL")

    def title(self, workspace: Workspace) -> Title:
        return Title(
            "Read GitHub releases", "Read GitHub releases", "查看 GitHub 发行版", self.named(self.tag)
        )

    async def read(self, api: Api, context: ToolContext) -> str:
        place = await self.place(context, self.tag)
        pasted = "/".join(place.after("releases")).removeprefix("tag/")
        if not (tag := self.tag if self.tag and not places.is_address(self.tag, api.site) else pasted):
            listing = await api.pages(place.route("releases"), self.limit, self.skip)
            return self.rows(f"Releases of {place}", listing, _release)
        found = await api.get(place.route("releases", *(["latest"] if tag == "latest" else ["tags", tag])))
        assets = (
            line(asset["browser_download_url"], f"{asset['size']:,} bytes") for asset in found["assets"]
        )
        return lines(f"{place} {_release(found)}", found["html_url"], quoted(found.get("body")), *assets)


def _found_issue(item: Json) -> str:
    return "/".join(item["repository_url"].split("/")[-2:]) + wording.issue(item)


def _found_code(item: Json) -> str:
    fragments = (quoted(match.get("fragment"), 400) for match in item.get("text_matches") or ())
    return lines(line(item["repository"]["full_name"], item["path"]), *fragments)


class GithubSearch(Paged):
    """Search GitHub for repositories, code, issues or pull requests.

    `query` takes GitHub's qualifiers, such as repo:owner/name, language:rust, is:open or author:@me.
    """

    keywords: ClassVar[str] = "find open source library popular 搜索 查找 开源项目 仓库 代码 议题"
    kind: Literal["repositories", "code", "issues", "pulls"]
    query: str = Field(min_length=1, max_length=1000)
    sort: Literal["stars", "updated"] | None = Field(None, description="Default: best match")
    limit: int = Field(15, ge=1, le=300)

    def title(self, workspace: Workspace) -> Title:
        return Title("Search GitHub for", "Searched GitHub for", "搜索 GitHub", self.query)

    async def read(self, api: Api, context: ToolContext) -> str:
        if self.sort and (self.kind == "code" or (self.sort == "stars" and self.kind != "repositories")):
            raise ToolError(f"GitHub cannot sort {self.kind} by {self.sort}; leave `sort` out.")
        # GitHub refuses a search of issues that does not say which of the two it wants.
        path, only, row = {
            "repositories": ("repositories", "", wording.repository),
            "code": ("code", "", _found_code),
            "issues": ("issues", " is:issue", _found_issue),
            "pulls": ("issues", " is:pr", _found_issue),
        }[self.kind]
        told = {"is:issue", "is:pr", "is:pull-request", "type:issue", "type:pr"} & {*self.query.split()}
        listing = await api.pages(
            f"/search/{path}",
            self.limit,
            self.skip,
            under="items",
            excerpts=self.kind == "code",
            q=self.query + ("" if told else only),
            sort=self.sort,
        )
        return self.rows("Found", listing, row)


class GithubStatus(Reading):
    """Say who is signed in to GitHub, and what is left of its rate limit."""

    keywords: ClassVar[str] = "api quota remaining requests whoami account 限额 速率限制 配额 剩余 登录 账号"

    def title(self, workspace: Workspace) -> Title:
        return Title("Check GitHub's rate limit", "Checked GitHub's rate limit", "查看 GitHub 请求限额")

    async def read(self, api: Api, context: ToolContext) -> str:
        found = await standing(api)
        user = (
            f"Signed in as @{found.login}" if found.login else "Signed in" if api.token else "Not signed in"
        )
        limits = (
            f"{rate.name}: {rate.remaining:,} of {rate.limit:,} left until {clock(rate.resets_at)}"
            for rate in found.limits
        )
        return lines(line(user, api.site.name), *limits)
