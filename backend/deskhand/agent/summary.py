"""Turns as plain text, and a summary of any number of them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from deskhand.agent.aside import SHARE, Aside
from deskhand.agent.shrinking import Entry
from deskhand.models import tokens
from deskhand.models.failures import ModelFailure
from deskhand.models.history import ToolResults, UserTurn

CALL_TOKENS = 150
RESULT_TOKENS = 400
SMALLEST_PART = 500


def transcript(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        turn = entry.turn
        if isinstance(turn, UserTurn):
            yield f"<user>\n{turn.text}\n</user>"
        elif isinstance(turn, ToolResults):
            for result in turn.results:
                tag = "error" if result.failed else "output"
                yield f"<{tag}>\n{tokens.clip(result.text, RESULT_TOKENS)}\n</{tag}>"
        else:
            calls = [f"{call.name} {tokens.clip(call.arguments, CALL_TOKENS)}" for call in turn.calls]
            yield "\n".join(["<agent>", *filter(None, [turn.text, *calls]), "</agent>"])


async def summarise(
    aside: Aside, earlier: str, pieces: list[str], limit: int, scale: float, focus: str
) -> str:
    """In parts that each fit the model, every one adding to the summary of those before."""
    model, summary = aside.models.main, earlier
    instructions = Path(__file__).with_name("summary.md").read_text(encoding="utf-8").format(words=limit // 2)
    if focus:
        instructions += f"\nThe user asks you to keep this above all: {focus}"
    room, done = SHARE * model.window / max(scale, 1) - limit, 0
    while done < len(pieces):
        part, used = [tokens.clip(pieces[done], room)], 0
        for piece in pieces[done + 1 :]:
            if (used := used + tokens.of_text(piece)) + tokens.of_text(part[0]) > room:
                break
            part.append(piece)
        material = "\n".join([f"<earlier_summary>\n{summary}\n</earlier_summary>" if summary else "", *part])
        try:
            summary = tokens.clip(await aside.write("summary", model, instructions, material), limit)
            done += len(part)
        except ModelFailure as failure:
            room = min(room, tokens.of_text(material)) / 2
            if failure.kind not in ("overflow", "length") or room < SMALLEST_PART:
                raise
    return summary
