"""Writing requests in Anthropic's Messages format."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from deskhand.models.history import Image, ToolResults, UserTurn
from deskhand.models.messages_reply import MessagesReply
from deskhand.models.reply import Json
from deskhand.models.schemas import valid_arguments, valid_name
from deskhand.models.wire import NO_THINKING, Wire, given
from deskhand.protocol.events import AssistantMessage

# The format requires a limit. Every current Claude model allows the first.
USUAL_OUTPUT, MOST_OUTPUT = 32_000, 64_000
BUDGETS = {"low": 2_048, "medium": 8_192, "high": 16_384, "max": 48_000}
LEAST_BUDGET = 1_024


class MessagesWire(Wire):
    format = "anthropic"
    path = "/v1/messages"
    reply = MessagesReply

    def head(self) -> tuple[Json, list[Json]]:
        system = _content(self.history.system, ())
        tools = [
            {"name": tool["name"], "description": tool["description"], "input_schema": tool["parameters"]}
            for tool in self.tools()
        ]
        if self.has_breakpoints():
            # The tools are the same in all conversations; the system prompt is not.
            for block in tools[-1:] + system:
                block["cache_control"] = {"type": "ephemeral"}
        limit = self._limit()
        request = given(
            model=self.model.name,
            stream=True,
            max_tokens=limit,
            temperature=self.temperature and min(self.temperature, 1),
            **self._reasoning(limit),
            system=system or None,
            tools=tools or None,
        )
        return request, []

    def _limit(self) -> int:
        """Prompt and limit must fit the window together, and a prompt grows to four fifths of it."""
        window = self.model.window
        if self.max_output:
            return min(self.max_output, window // 2) or 1
        return min(self.model.max_output or USUAL_OUTPUT, MOST_OUTPUT, window // 5) or 1

    def _reasoning(self, limit: int) -> Json:
        effort = self.effort
        if effort is None:
            return {}
        if effort == "none":
            if self.dialect.is_from("claude", 5):  # some of these cannot stop thinking
                return {"output_config": {"effort": "low"}}
            return {"thinking": {"type": "disabled"}}
        if self.dialect.is_from("claude", 4, 6):
            return {
                "thinking": {"type": "adaptive", "display": "summarized"},
                "output_config": {"effort": effort},
            }
        budget = min(BUDGETS[effort], limit * 3 // 4)
        return {"thinking": {"type": "enabled", "budget_tokens": budget}} if budget >= LEAST_BUDGET else {}

    def has_breakpoints(self) -> bool:
        return self.will_grow()

    def user(self, turn: UserTurn) -> list[Json]:
        return [{"role": "user", "content": _content(turn.text, turn.images)}]

    def assistant(self, turn: AssistantMessage, replay: Any, signed: bool) -> list[Json]:
        uses = (
            {
                "type": "tool_use",
                "id": c.id,
                "name": valid_name(c.name),
                "input": from_json(valid_arguments(c)),
            }
            for c in turn.calls
        )
        if replay and signed:
            content = [next(uses) if block["type"] == "tool_use" else block for block in replay]
        else:
            content = [*_content(turn.text, ()), *uses]
        if self.needs_thinking_back and content[0]["type"] != "thinking":
            thinking = (replay and turn.thinking) or NO_THINKING
            content.insert(0, {"type": "thinking", "thinking": thinking, "signature": ""})
        return [{"role": "assistant", "content": content}]

    def results(self, turn: ToolResults) -> list[Json]:
        content = [
            {
                "type": "tool_result",
                "tool_use_id": result.call,
                "content": _content(result.text, result.images) if result.images else result.text,
                "is_error": result.failed,
            }
            for result in turn.results
        ]
        return [{"role": "user", "content": content}]


def _content(text: str, images: Iterable[Image]) -> list[Json]:
    blocks: list[Json] = [{"type": "text", "text": text}] if text.strip() else []
    for image in images:
        source = {"type": "base64", "media_type": image.media_type, "data": image.base64()}
        blocks.append({"type": "image", "source": source})
    return blocks
