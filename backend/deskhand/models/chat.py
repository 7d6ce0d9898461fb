"""OpenAI's Chat Completions format, as the many servers that copy it speak it."""

from collections.abc import Iterable
from typing import Any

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


class ChatReply(Reply):
    def __init__(self, on_text: OnText) -> None:
        super().__init__(on_text)
        self._by_index: dict[int | None, CallDraft] = {}
        self._thinking_field: str | None = None

    def feed(self, event: Json) -> None:
        if event.get("error"):
            raise StreamError(event)
        if usage := event.get("usage"):
            self.usage = Usage(
                input=usage.get("prompt_tokens") or 0,
                cached=(usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
                cache_written=(usage.get("prompt_tokens_details") or {}).get("cache_write_tokens") or 0,
                output=usage.get("completion_tokens") or 0,
            )
        for choice in event.get("choices") or ():
            delta = choice.get("delta") or {}
            for name in ("reasoning_content", "reasoning"):
                if thinking := delta.get(name):
                    self._thinking_field = name
                    self.think(thinking)
                    break
            if text := delta.get("content") or delta.get("refusal"):
                self.write(text)
            for piece in delta.get("tool_calls") or ():
                self._add_to_call(piece)
            if reason := choice.get("finish_reason"):
                self.finished = True
                if reason in ("length", "content_filter", "error", "model_context_window_exceeded"):
                    self.cut_by = reason

    def _add_to_call(self, piece: Json) -> None:
        """Servers omit `index` or give every call the same one, so a new id also opens a call."""
        id, function = piece.get("id"), piece.get("function") or {}
        call = self._by_index.get(piece.get("index"))
        if call is None or (id and call.id and id != call.id):
            call = self._by_index[piece.get("index")] = CallDraft()
            self.calls.append(call)
        call.id = call.id or id or ""
        call.name = call.name or function.get("name") or ""
        call.add_arguments(function.get("arguments"))

    def replay(self) -> Any:
        return {"chat": {"thinking_field": self._thinking_field}} if self._thinking_field else None


class ChatWire(Wire):
    path = "/chat/completions"
    field = "messages"
    reply = ChatReply

    def head(self, history: History) -> tuple[Json, list[Json]]:
        request: Json = {"model": self.model.name, "stream": True, "stream_options": {"include_usage": True}}
        if history.tools:
            request["tools"] = [{"type": "function", "function": tool} for tool in history.tools]
        return request, [{"role": "system", "content": history.system}] if history.system else []

    def user(self, turn: UserTurn) -> list[Json]:
        return [
            _with_images(turn.text, turn.images) if turn.images else {"role": "user", "content": turn.text}
        ]

    def assistant(self, turn: AssistantMessage, replay: Any) -> list[Json]:
        message: Json = {"role": "assistant", "content": turn.text}
        if turn.calls:
            message["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": valid_name(call), "arguments": valid_arguments(call)},
                }
                for call in turn.calls
            ]
            if replay:  # DeepSeek, Kimi and others refuse a tool call without the reasoning that led to it
                message[replay["thinking_field"]] = turn.thinking
        return [message]

    def results(self, turn: ToolResults) -> list[Json]:
        messages: list[Json] = [
            {"role": "tool", "tool_call_id": r.call, "content": r.text} for r in turn.results
        ]
        if images := [image for result in turn.results for image in result.images]:
            # A tool message holds only text.
            messages.append(_with_images("The images returned by the tool calls above:", images))
        return messages


def _with_images(text: str, images: Iterable[Image]) -> Json:
    pictures = [{"type": "image_url", "image_url": {"url": image.url()}} for image in images]
    return {"role": "user", "content": [{"type": "text", "text": text}, *pictures]}
