"""The tools by which the model finds and loads skills."""

import asyncio
from typing import ClassVar

from pydantic import Field, PrivateAttr

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, reads
from deskhand.features.skills import telling
from deskhand.features.skills.catalog import Catalog, Entry
from deskhand.features.skills.reading import slug
from deskhand.guard.workspace import Workspace
from deskhand.protocol.effects import Effect
from deskhand.protocol.messages import ToolSpec

FOUND_AT_MOST = 8
PAGE = 50


def best(query: str, entries: list[Entry], count: int) -> list[Entry]:
    from deskhand.agent import ranking

    headers = [entry.skill.header for entry in entries]
    specs = [
        (ToolSpec(name=h.name, description=h.description, parameters={}), " ".join([*h.triggers, h.chinese]))
        for h in headers
    ]
    by_name = {entry.skill.name: entry for entry in entries}
    return [by_name[spec.name] for spec in ranking.best(query, specs, count)]


async def _offered(context: ToolContext) -> list[Entry]:
    return (await asyncio.to_thread(Catalog, context.scope.account, context.workspace.path)).for_model


class FindSkills(Tool):
    """Search the skills, which are instructions for kinds of task. Without `query`, list them."""

    keywords: ClassVar[str] = "skill available playbook 技能 列出 查找"
    query: str = Field("", max_length=1000)
    offset: int = Field(0, ge=0)

    def title(self, workspace: Workspace) -> Title:
        return Title("Look for skills", "Looked for skills", "查找技能", self.query)

    async def run(self, context: ToolContext) -> Result:
        found = await _offered(context)
        if self.query.strip():
            found = await asyncio.to_thread(best, self.query, found, FOUND_AT_MOST)
        end = self.offset + PAGE
        if not (lines := [telling.described(entry, 400) for entry in found[self.offset : end]]):
            return Result("No skill matches. Try other words, or go on without one.")
        more = [f"[{len(found)} in all. Go on with offset={end}.]"] if end < len(found) else []
        return Result("\n".join(["Load one with load_skill:", *lines, *more]))


class LoadSkill(Tool):
    """Load a skill's instructions, and the list of its resources and scripts."""

    keywords: ClassVar[str] = "skill use activate follow 技能 加载 使用"
    name: str
    arguments: str = ""
    _entry: Entry = PrivateAttr()

    def title(self, workspace: Workspace) -> Title:
        return Title("Load the skill", "Loaded the skill", "加载技能", self.name)

    async def effects(self, context: ToolContext) -> list[Effect]:
        name = slug(self.name)
        if not (entry := next((e for e in await _offered(context) if e.skill.name == name), None)):
            raise ToolError(f"No skill named {name} is open to you. Look for one with find_skills.")
        self._entry = entry
        return [] if entry.place == "built_in" else [reads(context.resolve(entry.skill.path))]

    async def run(self, context: ToolContext) -> Result:
        return Result(await asyncio.to_thread(telling.instructions, self._entry, self.arguments))
