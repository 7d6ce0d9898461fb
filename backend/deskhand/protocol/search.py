"""Searching all conversations."""

from typing import Literal

from deskhand.protocol.shape import Shape

QUERY_LENGTH = 500


class SearchHit(Shape):
    """`message` is its event's number, unless the title matched. `marks` are the starts and ends of the
    matches in `snippet`, counted in code points.
    """

    conversation: str
    title: str
    kind: Literal["title", "user", "assistant"]
    message: int | None
    at: float
    snippet: str
    marks: list[tuple[int, int]]


class SearchResults(Shape):
    """Titles, then messages, each with the best first. While `indexing`, asking again finds more."""

    hits: list[SearchHit]
    indexing: bool
