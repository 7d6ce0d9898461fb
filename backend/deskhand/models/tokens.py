"""How many tokens a text may take, before any provider has counted it."""

from deskhand.models.history import ToolResults, Turn, UserTurn

ASCII_PER_TOKEN = 3.5
IMAGE = 1600
# Roles, ids and delimiters.
FRAME = 10


def of_text(text: str) -> int:
    """A Chinese character, three bytes in UTF-8, is about one token."""
    wide = 0 if text.isascii() else (len(text.encode(errors="replace")) - len(text)) / 2
    return round(wide + max(0, len(text) - wide) / ASCII_PER_TOKEN)


def of_turn(turn: Turn) -> int:
    if isinstance(turn, UserTurn):
        return FRAME + of_text(turn.text) + IMAGE * len(turn.images)
    if isinstance(turn, ToolResults):
        return sum(FRAME + of_text(result.text) + IMAGE * len(result.images) for result in turn.results)
    calls = sum(2 * FRAME + of_text(call.arguments) for call in turn.calls)
    return FRAME + of_text(turn.text) + calls + (of_text(turn.thinking) if turn.replay else 0)


def clip(text: str, tokens: float) -> str:
    """Its start and its end, in about so many tokens."""
    size = of_text(text)
    if size <= tokens:
        return text
    half = int(len(text) * tokens / size / 2)
    return f"{text[:half]}\n[… {len(text) - 2 * half:,} characters left out …]\n{text[len(text) - half :]}"
