"""What a compaction leaves of the turns. It depends on the event alone, so a restart gives the same."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deskhand.models import tokens
from deskhand.models.history import ToolResult, ToolResults, Turn, UserTurn
from deskhand.protocol.context import Compacted

# A shorter output saves too little to be worth losing.
BULKY_TOKENS = 150
IMAGES_DROPPED = "[Images dropped to save room.]"


@dataclass(frozen=True)
class Entry:
    """A turn, the number of the event that completed it, and its estimated size."""

    number: int
    turn: Turn
    tokens: int


def entry(number: int, turn: Turn) -> Entry:
    return Entry(number, turn, tokens.of_turn(turn))


def size(entries: Iterable[Entry]) -> int:
    return sum(entry.tokens for entry in entries)


def is_bulky(result: ToolResult) -> bool:
    return tokens.of_text(result.text) > BULKY_TOKENS


def shrink(entries: Iterable[Entry], plan: Compacted) -> list[Entry]:
    """The turns that are not summarised."""
    return [entry(e.number, _turn(e, plan)) for e in entries if e.number >= plan.summarised]


def _turn(entry: Entry, plan: Compacted) -> Turn:
    turn, old = entry.turn, entry.number < plan.trimmed
    if isinstance(turn, ToolResults):
        return ToolResults(tuple(_result(result, old, plan) for result in turn.results))
    if isinstance(turn, UserTurn) and turn.images and old:
        return UserTurn(f"{turn.text}\n{IMAGES_DROPPED}")
    return turn


def _result(result: ToolResult, old: bool, plan: Compacted) -> ToolResult:
    text, whole = result.text, f'read_history(call="{result.call}") has it all.'
    if old and is_bulky(result) and result.call not in plan.kept:
        text = f"{text[:80]}\n[The rest was dropped to save room. {whole}]"
    elif plan.clip and tokens.of_text(text) > plan.clip:
        text = (
            f"{tokens.clip(text, plan.clip)}\n[Shortened to fit the context window; ask for less at a time.]"
        )
    if old and result.images:
        return replace(result, text=f"{text}\n{IMAGES_DROPPED}", images=())
    return replace(result, text=text)
