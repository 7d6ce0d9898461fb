"""Which events a rewind has taken out of the conversation."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

E = TypeVar("E", bound=Mapping[str, Any])


def hidden(rewinds: Iterable[tuple[int, int]]) -> set[int]:
    """Event numbers, from each `rewound` event's own number and its `to`."""
    numbers: set[int] = set()
    earliest = None
    for number, to in sorted(rewinds, reverse=True):
        numbers.update(range(to, min(number, earliest or number)))
        earliest = min(to, earliest or to)
    return numbers


def visible(events: list[E]) -> list[E]:
    gone = hidden((event["number"], event["to"]) for event in events if event["type"] == "rewound")
    return [event for event in events if event["number"] not in gone]
