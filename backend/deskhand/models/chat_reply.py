"""Reading a reply in OpenAI's Chat Completions format, as the many servers that copy it stream it."""

from typing import Any

from deskhand.models.reply import CallDraft, Json, OnText, Reply, StreamError
from deskhand.models.schemas import is_object
from deskhand.protocol.messages import Usage

EARLY_ENDS = (
    "length",
    "content_filter",
    "error",
    "model_context_window_exceeded",
    "insufficient_system_resource",  # DeepSeek
    "sensitive",  # GLM
    "network_error",  # GLM
    "abort",  # vLLM
)


class ChatReply(Reply):
    def __init__(self, on_text: OnText) -> None:
        super().__init__(on_text)
        self._by_index: dict[int | None, CallDraft] = {}
        self._thinking_field: str | None = None
        self._details: list[Json] = []

    def feed(self, event: Json) -> None:
        if usage := event.get("usage"):
            self._count(usage)
        if event.get("error"):
            raise StreamError(event)
        for choice in event.get("choices") or ():
            if delta := choice.get("delta"):
                self._add(delta)
                for piece in delta.get("tool_calls") or ():
                    self._add_to_call(piece.get("index"), piece)
            elif "delta" not in choice and (whole := choice.get("message")):
                self._add(whole)
                for index, piece in enumerate(whole.get("tool_calls") or ()):
                    self._add_to_call(index, piece)
                self.finished = True
            if usage := choice.get("usage"):
                self._count(usage)
            if choice.get("error"):
                raise StreamError({"error": choice["error"]})
            if reason := choice.get("finish_reason"):
                self.finished = True
                if reason in EARLY_ENDS:
                    self.cut_by = reason

    def _count(self, usage: Json) -> None:
        details, prompt = usage.get("prompt_tokens_details") or {}, usage.get("prompt_tokens") or 0
        cached = usage.get("prompt_cache_hit_tokens") or usage.get("cached_tokens")  # DeepSeek; Kimi
        self.usage = Usage(
            input=prompt,
            cached=details.get("cached_tokens") or cached or 0,
            cache_written=details.get("cache_write_tokens") or 0,
            # Gemini bills its thinking as output, but counts it only in the total.
            output=max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - prompt),
        )

    def _add(self, delta: Json) -> None:
        for name in ("reasoning_content", "reasoning"):
            if thinking := delta.get(name):
                self._thinking_field = name
                self.think(thinking)
                break
        for piece in delta.get("reasoning_details") or ():
            self._add_detail(piece)
        if text := delta.get("content") or delta.get("refusal"):
            self.tags.feed(text if type(text) is str else "".join(part.get("text", "") for part in text))

    def _add_detail(self, piece: Json) -> None:
        """OpenRouter streams a block in pieces, and its signature holds only for them joined."""
        last = self._details[-1] if self._details else {}
        field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type", ""))
        same = all(piece.get(key) in (None, last.get(key)) for key in ("type", "index"))
        if field and same and not (last.get("signature") and piece.get(field)):
            text = (last.get(field) or "") + (piece.get(field) or "")
            last |= {key: value for key, value in piece.items() if value} | {field: text}
        else:
            self._details.append(piece)

    def _add_to_call(self, index: int | None, piece: Json) -> None:
        id, function = piece.get("id") or "", piece.get("function") or {}
        name, arguments = function.get("name") or "", function.get("arguments")
        call = self._by_index.get(index)
        if call is None or _is_another(call, id, name, arguments):
            call = self._by_index[index] = CallDraft()
            self.calls.append(call)
        call.id = call.id or id
        call.name = call.name or name
        call.extra = call.extra or piece.get("extra_content")
        call.add_arguments(arguments)

    def replay(self) -> Any:
        extras = [call.extra for call in self.calls]
        replay = {
            "thinking_field": self._thinking_field or (self.tags.found and "content"),
            "extra_content": any(extras) and extras,
            # Gemini's details name the call that they sign.
            "details": [
                detail | {"id": self.new_ids[detail["id"]]} if detail.get("id") in self.new_ids else detail
                for detail in self._details
            ],
        }
        return {key: value for key, value in replay.items() if value} or None


def _is_another(call: CallDraft, id: str, name: str, arguments: object) -> bool:
    """Servers omit `index` or give every call the same one, and may omit ids or repeat the name as well."""
    if id and call.id:
        return id != call.id and bool(name or not arguments)
    if not name or not call.name:
        return False
    opens = isinstance(arguments, dict) or (isinstance(arguments, str) and arguments.startswith("{"))
    return name != call.name or (opens and is_object("".join(call.arguments)))
