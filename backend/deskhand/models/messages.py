"""Anthropic's Messages format."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import from_json

from deskhand.models.history import History, Image, ToolResults, UserTurn
from deskhand.models.wire import (
    CallDraft,
    Json,
    OnText,
    Reply,
    StreamError,
    Wire,
    valid_arguments,
    valid_name,
)
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import Usage

# The format requires a limit, and every current Claude model allows this one.
MAX_TOKENS = 32_000


class MessagesReply(Reply):
    def __init__(self, on_text: OnText) -> None:
        super().__init__(on_text)
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[int, list[str]] = {}
        self._tokens: Json = {}

    def feed(self, event: Json) -> None:
        match event.get("type"):
            case "content_block_delta":
                self._extend_block(event["index"], event["delta"])
            case "content_block_start":
                self._start_block(event["index"], event["content_block"])
            case "message_start":
                self._count(event["message"].get("usage"))
            case "message_delta":
                self._count(event.get("usage"))
                reason = event["delta"].get("stop_reason")
                if reason in ("max_tokens", "refusal", "model_context_window_exceeded"):
                    self.cut_by = reason
            case "message_stop":
                self.finished = True
            case "error":
                raise StreamError(event)

    def _start_block(self, index: int, block: Json) -> None:
        self._blocks[index] = block
        self._pieces[index] = []
        if block["type"] == "tool_use":
            self.calls.append(CallDraft(block.get("id") or "", block.get("name") or "", self._pieces[index]))
            self.calls[-1].add_arguments(block.get("input"))
        elif block["type"] in ("text", "thinking") and block.get(block["type"]):
            self._extend_block(index, {**block, "type": f"{block['type']}_delta"})

    def _extend_block(self, index: int, delta: Json) -> None:
        match delta["type"]:
            case "text_delta":
                self._pieces[index].append(delta["text"])
                self.write(delta["text"])
            case "thinking_delta":
                self._pieces[index].append(delta["thinking"])
                self.think(delta["thinking"])
            case "input_json_delta":
                self._pieces[index].append(delta["partial_json"])
            case "signature_delta":
                self._blocks[index]["signature"] = delta["signature"]

    def _count(self, usage: Json | None) -> None:
        self._tokens |= {name: count for name, count in (usage or {}).items() if count is not None}
        cached = self._tokens.get("cache_read_input_tokens", 0)
        written = self._tokens.get("cache_creation_input_tokens", 0)
        whole, output = (
            self._tokens.get("input_tokens", 0) + cached + written,
            self._tokens.get("output_tokens", 0),
        )
        self.usage = Usage(input=whole, cached=cached, cache_written=written, output=output)

    def replay(self) -> Any:
        """Signed thinking must go back unchanged and in its place among the other blocks."""
        if not any(block["type"] in ("thinking", "redacted_thinking") for block in self._blocks.values()):
            return None
        blocks: list[Json] = []
        for index, block in self._blocks.items():
            kind, text = block["type"], "".join(self._pieces[index])
            if kind == "tool_use":
                blocks.append({"type": kind})
            elif kind == "thinking" or (kind == "text" and text.strip()):
                blocks.append(block | {kind: text})
            elif kind != "text":
                blocks.append(block)
        return {"anthropic": blocks}


class MessagesWire(Wire):
    path = "/v1/messages"
    field = "messages"
    reply = MessagesReply

    def head(self, history: History) -> tuple[Json, list[Json]]:
        request: Json = {"model": self.model.name, "stream": True, "max_tokens": MAX_TOKENS}
        if self.model.provider.is_official:
            request["cache_control"] = {"type": "ephemeral"}
        if history.system:
            request["system"] = history.system
        if history.tools:
            request["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in history.tools
            ]
        return request, []

    def user(self, turn: UserTurn) -> list[Json]:
        return [{"role": "user", "content": _content(turn.text, turn.images)}]

    def assistant(self, turn: AssistantMessage, replay: Any) -> list[Json]:
        uses = (
            {"type": "tool_use", "id": c.id, "name": valid_name(c), "input": from_json(valid_arguments(c))}
            for c in turn.calls
        )
        if replay:
            content = [next(uses) if block["type"] == "tool_use" else block for block in replay]
        else:
            content = [*_content(turn.text, ()), *uses]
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
