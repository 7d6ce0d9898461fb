"""Which web addresses came from the user or from a page, and so carry nothing that the model put there."""

import re
import string
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from deskhand.base.proxies import is_loopback
from deskhand.protocol.changes import FilesChanged
from deskhand.protocol.effects import Command
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    RequestAnswered,
    RunStarted,
    ToolFinished,
    ToolStarted,
    UserMessage,
)

FACT = "addresses"
# Patterns are left uncompiled, since every run imports this and few use it.
REST = r"(?:(?!\]\()[^\s<>\"`，。；：！？、（）「」《》“”]){0,8000}"
FULL = rf"(?i:https?)://{REST}"
BARE = rf"(?<![A-Za-z0-9_.@/:=%-])(?:[A-Za-z0-9-]{{1,63}}\.){{1,20}}[A-Za-z]{{2,24}}(?![A-Za-z0-9@_-]){REST}"
PARTS = r"(?s)([^:/?#]*://\[[^\]]*\]|[^:/?#]*://[^:/?#]*)([^?#]*)(.*)"


def _readings(text: str) -> set[str]:
    """Prose does not say where an address ends: at a bracket or a full stop, or where Chinese goes on."""
    depth, end = 0, len(text)
    for bracket in re.finditer(r"[][()]", text):
        if (depth := depth + (1 if bracket[0] in "([" else -1)) < 0:
            end = bracket.start()
            break
    whole = text[:end]
    latin = re.split(r"[^!-~]", whole, maxsplit=1)[0]
    return {whole, whole.rstrip(".,;:!?'*_|"), latin.rstrip(".,;:!?'*_|(")}


def addresses_in(text: str) -> list[str]:
    return [address for found in re.findall(FULL, text) for address in _readings(found)]


def _spelling(url: str) -> str:
    """The same only for addresses that look the same to their server, but for a slash that ends the path.

    Any freedom beyond that, such as which letters are escaped, would be room for a message.
    """
    parts = re.fullmatch(PARTS, url.strip())
    exact = parts[1].lower() + parts[2].removesuffix("/") + parts[3] if parts else ""
    return quote(exact, safe=string.punctuation, errors="replace")


def _loosely(text: str) -> str:
    return unquote(unquote(text)).replace("\\/", "/").replace("+", " ").casefold()


def _spellings(addresses: Iterable[str]) -> Iterator[str]:
    for address in addresses:
        yield from {_spelling(address), _spelling(address.partition("#")[0])} - {""}


class Addresses:
    """Folded from the log. A tool puts `found` among its result's facts."""

    def __init__(self) -> None:
        self._said: list[str] = []
        self._composed: list[str] = []
        self._found: list[str] = []
        self._known: set[str] = set()
        self._is_delegated = False
        self._has_made_files = False

    def apply(self, event: Event) -> None:
        match event:
            case RunStarted():
                self._is_delegated = event.parent is not None
            case UserMessage():
                (self._composed if self._is_delegated else self._said).append(event.text)
            case RequestAnswered():
                # It may be a choice that the model wrote.
                if said := " ".join([event.answer.text, *map(str, event.answer.values.values())]).strip():
                    self._found += self.found(_typed(said)).values()
            case AssistantMessage():
                self._composed += (call.arguments for call in event.calls)
            case ToolFinished() if FACT in event.facts:
                self._found.append(event.facts[FACT])
            case ToolStarted():
                self._has_made_files |= any(isinstance(preview, Command) for preview in event.previews)
            case FilesChanged() if event.changes:
                self._has_made_files = True

    def is_known(self, url: str) -> bool:
        while self._found:
            self._known.update(self._found.pop().split("\n"))
        while self._said:
            self._known.update(_spellings(_typed(self._said.pop())))
        return _spelling(url) in self._known

    def found(self, urls: Iterable[str], page: str = "") -> dict[str, str]:
        """A `page` on this computer may be one that the model has made."""
        parts = re.fullmatch(PARTS, page)
        if parts and self._has_made_files and is_loopback(parts[1].partition("://")[2].strip("[]")):
            return {}
        fresh = [url for url in dict.fromkeys(urls) if not self.is_known(url)]
        kept = dict.fromkeys(_spellings(self._unechoed(fresh)))
        return {FACT: "\n".join(kept)} if kept else {}

    def _unechoed(self, urls: list[str]) -> list[str]:
        """A page or an engine can repeat what the model wrote, perhaps with parameters of its own."""
        written = _loosely("\n".join(self._composed)) if urls else ""
        hosts: dict[str, bool] = {}

        def is_written(url: str) -> bool:
            bare = _loosely(url).partition("://")[2].removeprefix("www.").rstrip("/")
            host = re.split("[/?#]", bare, maxsplit=1)[0]
            if host not in hosts:
                hosts[host] = host in written
            if not (hosts[host] and bare in written):
                return False
            return bool(re.search(rf"{re.escape(bare)}/?(?![\w/%=?-]|\.\w)", written))

        def is_echo(url: str) -> bool:
            stems = [url, *(url[: mark.start()] for mark in re.finditer("[?&#]", url))][:20]
            return any(is_written(stem) and _spelling(stem) not in self._known for stem in stems)

        return [url for url in urls if not is_echo(url)]


def _typed(text: str) -> list[str]:
    """People leave the scheme out."""
    bare = [address for found in re.findall(BARE, re.sub(FULL, " ", text)) for address in _readings(found)]
    return addresses_in(text) + [f"{scheme}://{address}" for address in bare for scheme in ("http", "https")]
