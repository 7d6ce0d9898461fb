"""OpenAI's Responses format, used without any state on the provider's side."""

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


class ResponsesReply(Reply):
    def __init__(self, on_text: OnText) -> None:
        super().__init__(on_text)
        self._reasoning: list[Json] = []

    def feed(self, event: Json) -> None:
        match event.get("type"):
            case "response.output_text.delta" | "response.refusal.delta":
                self.write(event["delta"])
            case "response.reasoning_summary_text.delta" | "response.reasoning_text.delta":
                self.think(event["delta"])
            case "response.reasoning_summary_part.added" if self.thinking:
                self.think("\n\n")
            case "response.output_item.done":
                self._add_item(event["item"])
            case "response.completed" | "response.incomplete":
                self._finish(event["response"])
            case "response.failed":
                raise StreamError(event["response"])
            case "error":
                raise StreamError(event)
            case None if event.get("error"):
                raise StreamError(event)

    def _add_item(self, item: Json) -> None:
        if item.get("type") == "function_call":
            call = CallDraft(item.get("call_id") or "", item.get("name") or "")
            call.add_arguments(item.get("arguments"))
            self.calls.append(call)
        elif item.get("type") == "reasoning" and (item.get("encrypted_content") or item.get("content")):
            self._reasoning.append({key: value for key, value in item.items() if key != "status"})

    def _finish(self, response: Json) -> None:
        self.finished = True
        if response.get("status") == "incomplete":
            self.cut_by = (response.get("incomplete_details") or {}).get("reason") or "incomplete"
        if usage := response.get("usage"):
            self.usage = Usage(
                input=usage.get("input_tokens") or 0,
                cached=(usage.get("input_tokens_details") or {}).get("cached_tokens") or 0,
                cache_written=(usage.get("input_tokens_details") or {}).get("cache_write_tokens") or 0,
                output=usage.get("output_tokens") or 0,
            )

    def replay(self) -> Any:
        return {"responses": self._reasoning} if self._reasoning else None


class ResponsesWire(Wire):
    path = "/responses"
    field = "input"
    reply = ResponsesReply

    def head(self, history: History) -> tuple[Json, list[Json]]:
        request: Json = {"model": self.model.name, "stream": True, "store": False}
        if self.model.name.startswith(("gpt-5", "gpt-6", "o1", "o3", "o4")) and "chat" not in self.model.name:
            # Models that do not reason refuse both.
            request |= {"reasoning": {"summary": "auto"}, "include": ["reasoning.encrypted_content"]}
        if history.system:
            request["instructions"] = history.system
        if history.tools:
            request["tools"] = [{"type": "function", "strict": False, **dict(tool)} for tool in history.tools]
        return request, []

    def user(self, turn: UserTurn) -> list[Json]:
        return [{"type": "message", "role": "user", "content": _content(turn.text, turn.images)}]

    def assistant(self, turn: AssistantMessage, replay: Any) -> list[Json]:
        items: list[Json] = list(replay or ())
        if turn.text:
            content = [{"type": "output_text", "text": turn.text}]
            items.append({"type": "message", "role": "assistant", "content": content})
        for call in turn.calls:
            name, arguments = valid_name(call), valid_arguments(call)
            items.append({"type": "function_call", "call_id": call.id, "name": name, "arguments": arguments})
        return items

    def results(self, turn: ToolResults) -> list[Json]:
        return [
            {
                "type": "function_call_output",
                "call_id": result.call,
                "output": _content(result.text, result.images) if result.images else result.text,
            }
            for result in turn.results
        ]


def _content(text: str, images: Iterable[Image]) -> list[Json]:
    pictures = [{"type": "input_image", "image_url": image.url(), "detail": "auto"} for image in images]
    return [{"type": "input_text", "text": text}, *pictures]
