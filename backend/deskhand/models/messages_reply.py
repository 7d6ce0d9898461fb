"""Reading a reply in Anthropic's Messages format."""

from typing import Any

from pydantic_core import from_json

from deskhand.models.reply import CallDraft, Json, OnText, Reply, StreamError
from deskhand.models.schemas import is_object
from deskhand.protocol.messages import Usage

EARLY_ENDS = ("max_tokens", "refusal", "model_context_window_exceeded", "schema_enforcement_failed")


class MessagesReply(Reply):
    def __init__(self, on_text: OnText) -> None:
        super().__init__(on_text)
        self._blocks: dict[int, Json] = {}
        self._pieces: dict[int, list[str]] = {}
        self._tokens: Json = {}
        self._stop_reason: str | None = None
        # What the earlier parts of a paused reply came to.
        self._offset = 0
        self._earlier = Usage()

    def feed(self, event: Json) -> None:
        match event.get("type"):
            case "content_block_delta":
                self._extend_block(self._offset + event["index"], event["delta"])
            case "content_block_start":
                self._start_block(self._offset + event["index"], event["content_block"])
            case "message_start":
                self._start(event["message"])
            case "message_delta":
                self._count(event.get("usage"))
                self._stop_reason = event["delta"].get("stop_reason") or self._stop_reason
            case "message_stop":
                self._finish()
            case "message":
                self._start(event)
                for index, block in enumerate(event["content"], self._offset):
                    self._start_block(index, block)
                self._finish()
            case "error" | None if event.get("error"):
                raise StreamError(event)

    def _start(self, message: Json) -> None:
        if self._stop_reason:
            self._offset, self._earlier, self._tokens = len(self._blocks), self.usage or Usage(), {}
        self._stop_reason = message.get("stop_reason")
        self._count(message.get("usage"))

    def _finish(self) -> None:
        self.finished = True
        if self._stop_reason in EARLY_ENDS:
            self.cut_by = self._stop_reason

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
        if not usage:
            return
        self._tokens |= {name: count for name, count in usage.items() if count is not None}
        cached = self._tokens.get("cache_read_input_tokens", 0)
        written = self._tokens.get("cache_creation_input_tokens", 0)
        self.usage = Usage(
            input=self._earlier.input + self._tokens.get("input_tokens", 0) + cached + written,
            cached=self._earlier.cached + cached,
            cache_written=self._earlier.cache_written + written,
            output=self._earlier.output + self._tokens.get("output_tokens", 0),
        )

    def paused(self) -> Json | None:
        if self._stop_reason == "pause_turn" and not self.calls and (content := self._content()):
            return {"role": "assistant", "content": content}
        return None

    def replay(self) -> Any:
        """Signed thinking must go back unchanged and in its place among the other blocks."""
        plain = all(block["type"] in ("text", "tool_use") for block in self._blocks.values())
        return None if plain else self._content()

    def _content(self) -> list[Json]:
        blocks: list[Json] = []
        for index, block in self._blocks.items():
            kind, text = block["type"], "".join(self._pieces[index])
            if kind == "tool_use":
                blocks.append({"type": kind})
            elif kind == "thinking" or (kind == "text" and text.strip()):
                blocks.append(block | {kind: text})
            elif kind != "text":  # redacted thinking, or the use of a tool on the provider's side
                blocks.append(block | {"input": from_json(text)} if is_object(text) else block)
        return blocks
