"""OpenAI's Responses format, used without any state on the provider's side."""

from collections.abc import Iterable
from typing import Any

from deskhand.models.history import Image, ToolResults, UserTurn
from deskhand.models.reply import Json, OnText, Reply, StreamError
from deskhand.models.schemas import valid_arguments, valid_name
from deskhand.models.wire import Wire, given
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import Usage

# The format refuses a lower limit.
LEAST_OUTPUT = 16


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
                self._count(event["response"].get("usage"))
                raise StreamError(event["response"])
            case "error":
                raise StreamError(event)
            case None if event.get("error"):
                raise StreamError(event)
            case None if event.get("status") in ("completed", "incomplete"):
                for item in event["output"]:
                    self._add_texts(item)
                    self._add_item(item)
                self._finish(event)

    def _add_texts(self, item: Json) -> None:
        add = self.think if item.get("type") == "reasoning" else self.write
        for part in item.get("summary") or item.get("content") or ():
            add(part.get("text") or part.get("refusal") or "")

    def _add_item(self, item: Json) -> None:
        if item.get("type") == "function_call":
            self.add_call(item.get("call_id"), item.get("name"), item.get("arguments"))
        elif item.get("type") == "reasoning" and (item.get("encrypted_content") or item.get("content")):
            self._reasoning.append({key: value for key, value in item.items() if key != "status"})

    def _finish(self, response: Json) -> None:
        self.finished = True
        if response.get("status") == "incomplete":
            self.cut_by = (response.get("incomplete_details") or {}).get("reason") or "incomplete"
        self._count(response.get("usage"))

    def _count(self, usage: Json | None) -> None:
        if usage:
            self.usage = Usage(
                input=usage.get("input_tokens") or 0,
                cached=(usage.get("input_tokens_details") or {}).get("cached_tokens") or 0,
                cache_written=(usage.get("input_tokens_details") or {}).get("cache_write_tokens") or 0,
                output=usage.get("output_tokens") or 0,
            )

    def replay(self) -> Any:
        return self._reasoning or None


class ResponsesWire(Wire):
    format = "responses"
    path = "/responses"
    field = "input"
    reply = ResponsesReply

    def head(self) -> tuple[Json, list[Json]]:
        # OpenAI's models that do not reason refuse both `reasoning` and `include`.
        reasons = self.dialect.is_reasoning_gpt
        effort = self.effort and self.dialect.openai_effort(self.effort)
        request = given(
            model=self.model.name,
            stream=True,
            store=False,
            reasoning=given(effort=effort, summary="auto" if reasons else None) or None,
            include=["reasoning.encrypted_content"] if reasons else None,
            temperature=self.temperature,
            max_output_tokens=self.max_output and max(self.max_output, LEAST_OUTPUT),
            prompt_cache_key=self.history.key[-64:] or None,
            instructions=self.history.system or None,
            tools=[{"type": "function", "strict": False, **tool} for tool in self.tools()] or None,
        )
        return request, []

    def user(self, turn: UserTurn) -> list[Json]:
        return [{"type": "message", "role": "user", "content": _content(turn.text, turn.images)}]

    def assistant(self, turn: AssistantMessage, replay: Any, signed: bool) -> list[Json]:
        items: list[Json] = [item for item in replay or () if signed or not item.get("encrypted_content")]
        if turn.text:
            content = [{"type": "output_text", "text": turn.text}]
            items.append({"type": "message", "role": "assistant", "content": content})
        for call in turn.calls:
            name, arguments = valid_name(call.name), valid_arguments(call)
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
