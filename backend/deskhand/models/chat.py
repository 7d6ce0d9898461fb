"""Writing requests in OpenAI's Chat Completions format, as each of the services that copy it wants them."""

from collections.abc import Iterable
from typing import Any

from deskhand.models.chat_reply import ChatReply
from deskhand.models.dialect import KEEP_THINKING
from deskhand.models.history import Image, ToolResults, UserTurn
from deskhand.models.reply import Json
from deskhand.models.schemas import valid_arguments, valid_name
from deskhand.models.wire import NO_THINKING, Wire, given
from deskhand.protocol.events import AssistantMessage

# What Gemini takes in place of a signature, on calls that it did not make.
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
TOOL_IMAGES = "The images returned by the tool calls above:"


class ChatWire(Wire):
    format = "chat"
    path = "/chat/completions"
    reply = ChatReply

    def head(self) -> tuple[Json, list[Json]]:
        dialect, system = self.dialect, self.history.system
        openai = dialect.service == "openai" or (dialect.family == "gpt" and not dialect.service)
        request = given(
            model=self.model.name,
            stream=True,
            stream_options={"include_usage": True},
            temperature=self.temperature,
            prompt_cache_key=self.history.key[-64:] or None if openai else None,
            **{"max_completion_tokens" if openai else "max_tokens": self.max_output},
            **self._reasoning(),
            tools=[{"type": "function", "function": tool} for tool in self.tools()] or None,
        )
        content = self._content(system)
        if isinstance(content, list):
            content[0]["cache_control"] = {"type": "ephemeral"}
        return request, [{"role": "system", "content": content}] if system else []

    def _reasoning(self) -> Json:
        effort, service = self.effort, self.dialect.service
        if effort is None:
            return {}
        thinks = effort != "none"
        if service == "openrouter":
            return {"reasoning": {"effort": "xhigh" if effort == "max" else effort}}
        if service in ("qwen", "modelscope"):
            return {"enable_thinking": thinks}
        if service in KEEP_THINKING:
            return given(
                thinking={"type": "enabled" if thinks else "disabled"},
                reasoning_effort=effort if thinks and service == "deepseek" else None,
            )
        level = self.dialect.openai_effort(effort)
        if service in ("llamacpp", "vllm", "local"):
            return given(
                chat_template_kwargs={"enable_thinking": thinks}, reasoning_effort=level if thinks else None
            )
        return given(reasoning_effort=level)

    def has_breakpoints(self) -> bool:
        return (self.dialect.service, self.dialect.family) == ("openrouter", "claude") and self.will_grow()

    def _content(self, text: str, images: Iterable[Image] = ()) -> str | list[Json]:
        pictures = [{"type": "image_url", "image_url": {"url": image.url()}} for image in images]
        return [{"type": "text", "text": text}, *pictures] if pictures or self.has_breakpoints() else text

    def user(self, turn: UserTurn) -> list[Json]:
        return [{"role": "user", "content": self._content(turn.text, turn.images)}]

    def assistant(self, turn: AssistantMessage, replay: Any, signed: bool) -> list[Json]:
        replay = replay or {}
        message: Json = {"role": "assistant", "content": turn.text} | self._thinking(turn, replay, signed)
        extras = replay.get("extra_content", []) if signed else []
        if not extras and self.dialect.family == "gemini" and self.dialect.service != "openrouter":
            extras = [UNSIGNED]
        if turn.calls:
            message["tool_calls"] = [
                given(
                    id=call.id,
                    type="function",
                    function={"name": valid_name(call.name), "arguments": valid_arguments(call)},
                    extra_content=extras[index] if index < len(extras) else None,
                )
                for index, call in enumerate(turn.calls)
            ]
        return [message]

    def _thinking(self, turn: AssistantMessage, replay: Json, signed: bool) -> Json:
        field, needed = replay.get("thinking_field"), self.needs_thinking_back
        if "details" in replay:
            if signed:
                return {"reasoning_details": replay["details"]}
            field = field if needed else None
        if field == "content" and turn.calls:
            return {"content": f"<think>{turn.thinking}</think>\n\n{turn.text}"}
        if field and field != "content" and turn.thinking and (turn.calls or needed):
            return {field: turn.thinking}
        return {"reasoning_content": NO_THINKING} if needed else {}

    def results(self, turn: ToolResults) -> list[Json]:
        messages: list[Json] = [
            {"role": "tool", "tool_call_id": r.call, "content": self._content(r.text)} for r in turn.results
        ]
        if images := tuple(image for result in turn.results for image in result.images):
            messages += self.user(UserTurn(TOOL_IMAGES, images))  # a tool message holds only text
        return messages
