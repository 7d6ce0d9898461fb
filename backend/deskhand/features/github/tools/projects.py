"""Projects, which belong to a user or an organization rather than to a repository."""

from typing import Any, ClassVar

from pydantic import Field

from deskhand.agent.tool import Title, ToolContext
from deskhand.features.github import places
from deskhand.features.github.api import Api, Json, route
from deskhand.features.github.tools.contract import InRepository, Paged
from deskhand.features.github.tools.repositories import owner_of
from deskhand.features.github.tools.wording import line
from deskhand.guard.workspace import Workspace

SHOWN = ("single_select", "assignees", "labels", "iteration", "milestone", "date", "number", "text")
MOST_FIELDS = 50


def _project(item: Json) -> str:
    state = "closed" if item.get("closed_at") else "open"
    return line(f"{item['number']} {item['title']}", state, item.get("short_description"))


def _value(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_value, value))
    if isinstance(value, dict):
        return _value(next((value[key] for key in ("raw", "name", "title", "login") if key in value), None))
    return "" if value is None else str(value)[:200]


def _item(item: Json) -> str:
    content = item.get("content") or {}
    values = (
        (f["name"], _value(f.get("value"))) for f in item.get("fields") or () if f["data_type"] in SHOWN
    )
    return line(
        content.get("title") or "(hidden)",
        content.get("html_url") or item.get("content_type"),
        *(f"{name}: {value}" for name, value in values if value),
    )


class GithubProjects(InRepository, Paged):
    """List the GitHub Projects of a user or organization, or the items of one with their status."""

    keywords: ClassVar[str] = "board kanban roadmap cards sprint 项目 看板 路线图 卡片 迭代"
    owner: str | None = Field(None, description="Name, or a project's URL. Default: the repository's owner")
    number: int | None = Field(None, ge=1)
    filter: str | None = Field(None, description="As on a board, such as status:Todo")

    def title(self, workspace: Workspace) -> Title:
        return Title("Read GitHub projects", "Read GitHub projects", "查看 GitHub 项目", self.owner or "")

    async def read(self, api: Api, context: ToolContext) -> str:
        parts, _ = places.segments(self.owner or self.repo or str(await self.place(context)), api.site)
        kind, owner = await owner_of(api, parts)
        pasted = parts[3] if len(parts) > 3 and parts[2] == "projects" else None
        if not (number := self.number or pasted):
            listing = await api.pages(route(kind, owner, "projectsV2"), self.limit, self.skip, q=self.filter)
            return self.rows(f"Projects of {owner}", listing, _project)
        project = route(kind, owner, "projectsV2", number)
        fields = (await api.pages(f"{project}/fields", MOST_FIELDS)).items
        ids = ",".join(str(field["id"]) for field in fields if field["data_type"] in SHOWN)
        listing = await api.pages(f"{project}/items", self.limit, self.skip, q=self.filter, fields=ids)
        return self.rows(f"Items of {owner}'s project {number}", listing, _item)
