"""The tool by which the model gets back what a compaction took from its view."""

from collections.abc import Iterator
from typing import ClassVar

from pydantic import Field

from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError
from deskhand.features.history.outline import MESSAGES, Json, Outline
from deskhand.guard.workspace import Workspace
from deskhand.protocol.events import ToolFinished

FOUND_AT_MOST = 20
AROUND = 200
PIECE = 12_000


def _passages(event: Json) -> Iterator[tuple[str, str]]:
    """What an event said, and under which name it can be read in full."""
    if event["type"] == "tool_finished":
        yield f"output of call {event['call']}", event["text"]
    elif event["type"] in MESSAGES:
        speaker = "the user" if event["type"] == "user_message" else "you"
        yield f"message {event['number']}, from {speaker}", event["text"]
        for call in event.get("calls", ()):
            yield f"arguments of call {call['id']}", f"{call['name']} {call['arguments']}"


def _excerpt(text: str, words: list[str]) -> str | None:
    lowered = text.lower()
    if not all(word in lowered for word in words):
        return None
    at = lowered.find(max(words, key=len))
    start, end = max(0, at - AROUND), at + AROUND
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


class ReadHistory(Tool):
    """Read an earlier call's output or a message again, or search this conversation for all of some words."""

    keywords: ClassVar[str] = "earlier dropped compacted summary recall 历史 之前"
    call: str | None = Field(default=None, description="The call's id")
    query: str | None = Field(default=None, max_length=500)
    message: int | None = Field(default=None, description="A number that a search gave")
    offset: int = Field(default=0, ge=0, description="Characters to skip")

    def title(self, workspace: Workspace) -> Title:
        if self.query:
            return Title(
                "Search the conversation for", "Searched the conversation for", "搜索对话", self.query
            )
        return Title("Look back in the conversation", "Looked back in the conversation", "回看对话")

    async def run(self, context: ToolContext) -> Result:
        outline = await Outline.read(context.guard.account, context.conversation)
        if self.call:
            return await self._output(outline)
        if self.message is not None:
            if outline.visible.get(self.message) not in MESSAGES:
                raise ToolError(f"There is no message {self.message}. Search with `query` instead.")
            return Result(self._piece((await outline.event(self.message))["text"]))
        if words := (self.query or "").lower().split():
            return await self._search(outline, words)
        raise ToolError("Give `call` to read an output again, or `query` to search.")

    def _piece(self, text: str) -> str:
        end = self.offset + PIECE
        more = f"\n[{len(text) - end:,} more characters; go on with offset={end}]" if end < len(text) else ""
        return text[self.offset : end] + more

    async def _output(self, outline: Outline) -> Result:
        async for page in outline.pages(outline.numbers("tool_finished")):
            for event in page:
                if event.get("call") == self.call:
                    result = ToolFinished.model_validate(event)
                    return Result(self._piece(result.text), images=() if self.offset else result.images)
        raise ToolError(f"No earlier call has the id {self.call}. Search with `query` instead.")

    async def _search(self, outline: Outline, words: list[str]) -> Result:
        found: list[str] = []
        own: set[str] = set()
        async for page in outline.pages(outline.numbers(*MESSAGES, "tool_finished")):
            for event in page:
                # A search would otherwise find itself, and the searches before it.
                for call in event.get("calls", ()):
                    if self.tool_name() in (call["name"], *call["arguments"][:200].split('"')):
                        own |= {f"arguments of call {call['id']}", f"output of call {call['id']}"}
                for name, text in _passages(event):
                    if name not in own and (excerpt := _excerpt(text, words)):
                        found.append(f"[{name}]\n{excerpt}")
        if not found:
            return Result("Nothing in this conversation has all of those words. Try fewer.")
        more = f"{len(found)} matches; these are the latest {FOUND_AT_MOST}." * (len(found) > FOUND_AT_MOST)
        return Result("\n\n".join(filter(None, [more, *found[-FOUND_AT_MOST:]])))
