"""Ollama's own format. Only this one can set the context's size, and forbid dropping old messages."""

from typing import Any

from pydantic_core import from_json

from deskhand.models.chat import TOOL_IMAGES
from deskhand.models.history import History, ToolResults, UserTurn
from deskhand.models.providers import Model
from deskhand.models.reply import Json, Reply, StreamError
from deskhand.models.schemas import valid_arguments, valid_name
from deskhand.models.sse import LineSplitter
from deskhand.models.wire import Wire, given
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import Usage


class OllamaReply(Reply):
    def feed(self, event: Json) -> None:
        if event.get("error"):
            raise StreamError(event)
        message = event.get("message") or {}
        if thinking := message.get("thinking"):
            self.think(thinking)
        if text := message.get("content"):
            self.tags.feed(text)
        for call in message.get("tool_calls") or ():
            self.add_call(call.get("id"), call["function"].get("name"), call["function"].get("arguments"))
        if event.get("done"):
            self.finished = True
            if event.get("done_reason") == "length":
                self.cut_by = "length"
            if "prompt_eval_count" in event:
                self.usage = Usage(
                    input=event["prompt_eval_count"],
                    cached=event.get("prompt_eval_cached_count") or 0,
                    output=event.get("eval_count") or 0,
                )

    def replay(self) -> Any:
        return {"thinking_field": "thinking"} if any(self.thinking) else None


class OllamaWire(Wire):
    format = "ollama"
    path = "/api/chat"
    reply = OllamaReply
    splitter = LineSplitter

    def __init__(self, model: Model, history: History) -> None:
        super().__init__(model, history)
        # Many of its templates match a result to its call by the tool's name.
        self._called: dict[str, str] = {}

    def head(self) -> tuple[Json, list[Json]]:
        request = given(
            model=self.model.name,
            stream=True,
            truncate=False,
            shift=False,
            options=given(
                num_ctx=self.model.window, num_predict=self.max_output, temperature=self.temperature
            ),
            think=False if self.effort == "none" else self.effort,
            tools=[{"type": "function", "function": tool} for tool in self.tools()] or None,
        )
        return request, [{"role": "system", "content": self.history.system}] if self.history.system else []

    def user(self, turn: UserTurn) -> list[Json]:
        return [given(role="user", content=turn.text, images=[i.base64() for i in turn.images] or None)]

    def assistant(self, turn: AssistantMessage, replay: Any, signed: bool) -> list[Json]:
        self._called = {call.id: valid_name(call.name) for call in turn.calls}
        calls = [
            {"id": c.id, "function": {"name": self._called[c.id], "arguments": from_json(valid_arguments(c))}}
            for c in turn.calls
        ]
        thinking = turn.thinking if replay and calls else None
        return [given(role="assistant", content=turn.text, thinking=thinking, tool_calls=calls or None)]

    def results(self, turn: ToolResults) -> list[Json]:
        messages: list[Json] = [
            {"role": "tool", "tool_call_id": r.call, "tool_name": self._called[r.call], "content": r.text}
            for r in turn.results
        ]
        if images := tuple(image for result in turn.results for image in result.images):
            messages += self.user(UserTurn(TOOL_IMAGES, images))
        return messages
