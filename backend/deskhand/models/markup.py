"""Thinking and tool calls that a server left in the text as the model wrote them."""

import json
import re
from collections.abc import Callable, Container

OPENING, CLOSING = "<think>", "</think>"
CALL_TAGS = {"<tool_call>": "</tool_call>", "[TOOL_REQUEST]": "[END_TOOL_REQUEST]"}


class ThinkTags:
    """Routes a leading <think> block to `think`, however it is split. Later tags are only text."""

    def __init__(self, write: Callable[[str], None], think: Callable[[str], None]) -> None:
        self._write, self._think = write, think
        self._held = ""
        self._inside = False
        self.found = False
        self.feed = self._before_text

    def flush(self) -> None:
        if self._held:
            (self._think if self._inside else self._write)(self._held)
        self._held = ""

    def _before_text(self, text: str) -> None:
        text, self._held = self._held + text, ""
        start = text.lstrip()
        if self.found or not start.startswith(OPENING):
            if not start or (not self.found and OPENING.startswith(start)):
                self._held = text
            else:
                self.feed = self._write  # type: ignore[assignment]
                self._write(start if self.found else text)
        else:
            self.found = self._inside = True
            self.feed = self._in_thinking
            self.feed(start.removeprefix(OPENING))

    def _in_thinking(self, text: str) -> None:
        thinking, closed, rest = (self._held + text).partition(CLOSING)
        self._held = ""
        tag = thinking.rfind("<")
        if not closed and tag >= 0 and CLOSING.startswith(thinking[tag:]):
            thinking, self._held = thinking[:tag], thinking[tag:]
        if thinking:
            self._think(thinking)
        if closed:
            self._inside = False
            self.feed = self._before_text
            self.feed(rest)


def split_unopened_thinking(text: str) -> tuple[str, str]:
    """Some templates put the opening tag in the prompt, so that only the closing one arrives."""
    thinking, closed, rest = text.partition(f"\n{CLOSING}\n")
    if closed and OPENING not in thinking and not _in_code(thinking):
        return thinking, rest.lstrip()
    return "", text


def split_calls(text: str, tools: Container[str]) -> tuple[str, list[tuple[str, object]]]:
    """The text before the calls, and the calls, if the text ends in nothing but whole calls of known tools.

    Anything else may be a quotation or an example, and stays text.
    """
    for opening, closing in CALL_TAGS.items():
        if opening in text and (first := re.search(f"^{re.escape(opening)}", text, re.MULTILINE)):
            before = text[: first.start()]
            if not _in_code(before) and (calls := _calls(text[first.start() :], opening, closing, tools)):
                return before.rstrip(), calls
    return text, []


def _calls(text: str, opening: str, closing: str, tools: Container[str]) -> list[tuple[str, object]]:
    calls = []
    while text.startswith(opening):
        text = text.removeprefix(opening).lstrip()
        try:
            call, end = json.JSONDecoder().raw_decode(text)
        except (ValueError, RecursionError):
            return []
        text = text[end:].lstrip()
        match call:
            case {"name": str(name), "arguments": dict(given)} if name in tools and text.startswith(closing):
                calls.append((name, json.dumps(given, ensure_ascii=False)))
            case _:
                return []
        text = text.removeprefix(closing).lstrip()
    return [] if text else list(calls)


def _in_code(before: str) -> bool:
    return before.count("```") % 2 == 1
