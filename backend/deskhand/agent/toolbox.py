"""All the tools there are, loaded a set at a time, and the two through which the model reaches them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import Field, ValidationError, field_validator
from pydantic_core import from_json, to_json

from deskhand.agent.offers import Offer, Scope
from deskhand.agent.schemas import describe
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.guard.workspace import Workspace
from deskhand.protocol.messages import ToolCall, ToolSpec

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Toolset:
    """`index` is the prompt's one line on the tools that are not listed. `listed` if any of them is.

    `offers` gives tools from elsewhere. Given a name, it need give only those that could be meant, and may
    raise ToolError to say why that one cannot be had.
    """

    load: Callable[[], Sequence[type[Tool]]] = tuple
    listed: bool = False
    index: str = ""
    offers: Callable[[Scope, str | None], Awaitable[Sequence[Offer]]] | None = None


class Toolbox:
    def __init__(self, toolsets: Sequence[Toolset]) -> None:
        self._toolsets = [*toolsets, Toolset(lambda: (FindTools, UseTool), listed=True)]
        self._loaded: dict[Toolset, Sequence[type[Tool]]] = {}
        self._by_name: dict[str, type[Tool]] = {}

    def tools(self, *, listed_sets: bool = False) -> Iterator[type[Tool]]:
        for toolset in self._toolsets:
            if toolset.listed or not listed_sets:
                yield from self._load(toolset)

    def _load(self, toolset: Toolset) -> Sequence[type[Tool]]:
        if toolset not in self._loaded:
            try:
                self._loaded[toolset] = toolset.load()
            except Exception:
                log.exception("A toolset failed to load")
                self._loaded[toolset] = ()
            self._by_name.update((tool.tool_name(), tool) for tool in self._loaded[toolset])
        return self._loaded[toolset]

    def listed(self) -> list[ToolSpec]:
        return [describe(tool) for tool in self.tools(listed_sets=True) if tool.listed]

    def index(self) -> list[str]:
        return [toolset.index for toolset in self._toolsets if toolset.index]

    async def offers(self, scope: Scope, name: str | None = None) -> list[Offer]:
        asked = [toolset.offers(scope, name) for toolset in self._toolsets if toolset.offers]
        offers: list[Offer] = []
        for outcome in await asyncio.gather(*asked, return_exceptions=True):
            if not isinstance(outcome, BaseException):
                offers += outcome
            elif name and isinstance(outcome, ToolError):
                raise outcome
            else:
                log.error("A toolset failed to offer its tools", exc_info=outcome)
        return offers

    async def parse(self, call: ToolCall, scope: Scope) -> Tool:
        """The tool that a call means, with its arguments checked. `use_tool` gives its target."""
        tool = await self._build(call.name, call.arguments, scope)
        while isinstance(tool, UseTool):
            tool = await self._build(tool.name, tool.arguments, scope)
        return tool

    async def _find(self, name: str, scope: Scope) -> type[Tool] | Offer:
        for toolset in sorted(self._toolsets, key=lambda toolset: not toolset.listed):
            self._load(toolset)
            if name in self._by_name:
                return self._by_name[name]
        offered = {offer.spec.name: offer for offer in await self.offers(scope, name)}
        if name in offered:
            return offered[name]
        from difflib import get_close_matches

        near = get_close_matches(name, [*self._by_name, *offered], cutoff=0.5)
        hint = f"Did you mean {' or '.join(near)}?" if near else "Look for one with find_tools."
        raise ToolError(f"Unknown tool {name[:80]!r}. {hint}")

    async def _build(self, name: str, arguments: str | dict[str, Any], scope: Scope) -> Tool:
        tool = self._by_name.get(name) or await self._find(name, scope)
        try:
            values = from_json(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
            if not isinstance(tool, Offer):
                return tool.model_validate(values)
            if isinstance(values, dict):
                return tool.make(values)
            fault = "they must be a JSON object"
        except ToolError as error:
            fault = str(error)
        except ValidationError as error:
            fault = "; ".join(
                f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors()[:8]
            )
        except ValueError as error:
            fault = f"they are not valid JSON ({error}): {str(arguments)[:300]}"
        schema = to_json((tool.spec if isinstance(tool, Offer) else describe(tool)).parameters).decode()
        raise ToolError(f"Invalid arguments for {name}: {fault}\nCall it again with JSON that fits {schema}")


class FindTools(Tool):
    """Find tools that are not in this list, and their arguments."""

    listed: ClassVar[bool] = True
    query: str

    def title(self, workspace: Workspace) -> Title:
        return Title("Look for tools:", "Looked for tools:", "查找工具", self.query)

    async def run(self, context: ToolContext) -> Result:
        from deskhand.agent.finding import answer

        toolbox = context.toolbox
        own = [(describe(tool), tool.keywords) for tool in toolbox.tools() if not tool.listed]
        offered = [(offer.spec, offer.keywords) for offer in await toolbox.offers(context.scope)]
        return Result(await asyncio.to_thread(answer, self.query, [*own, *offered]))


class UseTool(Tool):
    """Call a tool that find_tools gave."""

    listed: ClassVar[bool] = True
    name: str
    arguments: dict[str, Any] = Field(default_factory=dict)

    @field_validator("arguments", mode="before")
    @classmethod
    def _from_text(cls, arguments: object) -> object:
        """Models often send the inner arguments as JSON text."""
        return from_json(arguments) if isinstance(arguments, str) else arguments

    def title(self, workspace: Workspace) -> Title:
        return Title("Use", "Used", "使用", self.name)

    async def run(self, context: ToolContext) -> Result:
        raise AssertionError("Toolbox.parse replaces use_tool by its target")
