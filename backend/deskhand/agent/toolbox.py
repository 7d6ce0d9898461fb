"""All the tools there are, loaded a set at a time, and the two through which the model reaches them."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import Field, ValidationError, field_validator
from pydantic_core import from_json, to_json

from deskhand.agent.schemas import describe
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.guard.workspace import Workspace
from deskhand.protocol.messages import ToolCall, ToolSpec

FOUND_AT_MOST = 5


@dataclass(frozen=True)
class Toolset:
    """`index` is the prompt's one line on the tools that are not listed. `listed` if any of them is."""

    load: Callable[[], Sequence[type[Tool]]]
    listed: bool = False
    index: str = ""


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
                logging.getLogger(__name__).exception("A toolset failed to load")
                self._loaded[toolset] = ()
            self._by_name.update((tool.tool_name(), tool) for tool in self._loaded[toolset])
        return self._loaded[toolset]

    def listed(self) -> list[ToolSpec]:
        return [describe(tool) for tool in self.tools(listed_sets=True) if tool.listed]

    def index(self) -> list[str]:
        return [toolset.index for toolset in self._toolsets if toolset.index]

    def parse(self, call: ToolCall) -> Tool:
        """The tool that a call means, with its arguments checked. `use_tool` gives its target."""
        tool = self._build(call.name, call.arguments)
        while isinstance(tool, UseTool):
            tool = self._build(tool.name, tool.arguments)
        return tool

    def _find(self, name: str) -> type[Tool]:
        for toolset in sorted(self._toolsets, key=lambda toolset: not toolset.listed):
            if name in self._by_name:
                break
            self._load(toolset)
        if name not in self._by_name:
            from difflib import get_close_matches

            near = get_close_matches(name, self._by_name, cutoff=0.5)
            hint = f"Did you mean {' or '.join(near)}?" if near else "Look for one with find_tools."
            raise ToolError(f"Unknown tool {name[:80]!r}. {hint}")
        return self._by_name[name]

    def _build(self, name: str, arguments: str | dict[str, Any]) -> Tool:
        tool = self._by_name.get(name) or self._find(name)
        try:
            return tool.model_validate(
                from_json(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
            )
        except ValidationError as error:
            fault = "; ".join(
                f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}" for e in error.errors()[:8]
            )
        except ValueError as error:
            fault = f"they are not valid JSON ({error}): {str(arguments)[:300]}"
        schema = to_json(describe(tool).parameters).decode()
        raise ToolError(f"Invalid arguments for {name}: {fault}\nCall it again with JSON that fits {schema}")


def _words(text: str) -> set[str]:
    """Stems for English, and pairs of characters for Chinese, which has no spaces."""
    text = text.lower()
    stems = {word.removesuffix("s")[:5] for word in re.findall(r"[a-z0-9]{2,}", text)}
    return stems | set(re.findall(r"(?=([\u4e00-\u9fff]{2}))", text))


class FindTools(Tool):
    """Find tools that are not in this list, and their arguments."""

    listed: ClassVar[bool] = True
    query: str

    def title(self, workspace: Workspace) -> Title:
        return Title("Look for tools:", "Looked for tools:", "查找工具", self.query)

    async def run(self, context: ToolContext) -> Result:
        wanted = _words(self.query)

        def score(tool: type[Tool]) -> int:
            named = _words(f"{tool.tool_name()} {tool.keywords}")
            return 3 * len(wanted & named) + len(wanted & _words(tool.__doc__ or ""))

        others = [tool for tool in context.toolbox.tools() if not tool.listed]
        found = sorted(filter(score, others), key=score, reverse=True)[:FOUND_AT_MOST]
        if not found:
            names = ", ".join(tool.tool_name() for tool in others)
            return Result(f"No tool matches. Besides those in your list there are: {names}.")
        lines = [describe(tool).model_dump_json() for tool in found]
        return Result("\n".join(["Call these with use_tool:", *lines]))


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
