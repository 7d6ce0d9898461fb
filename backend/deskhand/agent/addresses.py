"""Which web addresses came from the user or from a page, and so carry nothing that the model put there."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from deskhand.protocol.events import AssistantMessage, Event, ToolFinished, UserMessage

FACT = "addresses"


def _plain(url: str) -> str:
    """Without what is never sent, or makes no difference."""
    return unquote(re.sub(r"(?i)^https?://", "", url.strip()).partition("#")[0]).removesuffix("/")


class Addresses:
    """Folded from the log. A tool puts `found` among its result's facts."""

    def __init__(self) -> None:
        self._said: list[str] = []
        self._composed: list[str] = []
        self._found: set[str] = set()

    def apply(self, event: Event) -> None:
        match event:
            case UserMessage():
                self._said.append(event.text)
            case AssistantMessage():
                self._composed += (call.arguments for call in event.calls)
            case ToolFinished() if FACT in event.facts:
                self._found.update(event.facts[FACT].split("\n"))

    def is_known(self, url: str) -> bool:
        if not (plain := _plain(url)):
            return False
        whole = re.compile(rf"(?<![\w.@-]){re.escape(plain)}(?![\w-]|\.\w)", re.ASCII)
        return plain in self._found or any(whole.search(unquote(text)) for text in self._said)

    def found(self, urls: Iterable[str]) -> dict[str, str]:
        """A page can echo what the model wrote, which makes that no better known."""
        written = unquote(unquote("\n".join(self._composed))).replace("\\/", "/").casefold()
        fresh = dict.fromkeys(plain for plain in map(_plain, urls) if plain not in self._found)
        kept = [plain for plain in fresh if "\n" not in plain and plain.casefold() not in written]
        return {FACT: "\n".join(kept)} if kept else {}
