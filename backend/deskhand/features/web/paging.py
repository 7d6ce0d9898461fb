"""Long texts in pages, kept for a while so that later pages come from the same download."""

import time
from dataclasses import dataclass, field

PAGE_CHARACTERS = 20_000
KEPT_CHARACTERS = 20_000_000
KEPT_SECONDS = 3600

Key = tuple[str, str, bool]


def split(text: str) -> list[str]:
    """At a paragraph if one is near, so that no link is cut in two."""
    pages, start = [], 0
    while len(text) - start > PAGE_CHARACTERS:
        limit = start + PAGE_CHARACTERS
        gaps = (text.rfind(gap, limit - PAGE_CHARACTERS // 4, limit) for gap in ("\n\n", "\n", " ", ","))
        end = next((place + 1 for place in gaps if place >= 0), limit)
        pages.append(text[start:end])
        start = end
    return [*pages, text[start:]]


@dataclass(frozen=True)
class Fetched:
    url: str
    title: str
    pages: list[str]
    remarks: list[str]
    at: float = field(default_factory=time.monotonic)


class Shelf:
    """By conversation, address and `whole`, and only in memory."""

    def __init__(self) -> None:
        self._kept: dict[Key, Fetched] = {}

    def get(self, key: Key) -> Fetched | None:
        self._kept = {k: kept for k, kept in self._kept.items() if time.monotonic() - kept.at < KEPT_SECONDS}
        return self._kept.get(key)

    def put(self, key: Key, fetched: Fetched) -> None:
        self._kept.pop(key, None)
        self._kept[key] = fetched
        while PAGE_CHARACTERS * sum(len(kept.pages) for kept in self._kept.values()) > KEPT_CHARACTERS:
            del self._kept[next(iter(self._kept))]

    async def stop(self, conversation: str) -> None: ...

    async def close(self) -> None:
        self._kept.clear()
