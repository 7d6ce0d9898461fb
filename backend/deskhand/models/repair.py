"""Making any sequence of turns one that providers accept, looking back only, so that requests still grow."""

import os
from dataclasses import replace

from deskhand.models.history import Image, ToolResult, ToolResults, Turn, UserTurn
from deskhand.protocol.events import AssistantMessage

NOTHING = "[empty]"
CARRY_ON = "[Continue.]"
NO_RESULT = "This call has no recorded result. It may or may not have had its effect."
UNSEEN_IMAGE = "[An image is left out here, because this model cannot see images.]"
MISSING_IMAGE = "[An image is left out here, because its file no longer exists.]"


def repaired(previous: Turn | None, turn: Turn, vision: bool) -> list[Turn]:
    """What to send for `turn`, when `previous` is the last that was sent."""
    if isinstance(turn, ToolResults):
        return _answers(previous, turn.results, vision)
    if isinstance(turn, UserTurn):
        return [*_answers(previous, (), vision), UserTurn(*_shown(turn.text, turn.images, vision))]
    if not turn.calls and not turn.text.strip():
        turn = turn.model_copy(update={"text": NOTHING, "replay": None})
    return [*before_reply(previous), turn]


def before_reply(previous: Turn | None) -> list[Turn]:
    """The model never speaks first or twice. Claude would take that for a prefill, and refuse it."""
    if previous is None or isinstance(previous, AssistantMessage):
        return _answers(previous, (), False) or [UserTurn(CARRY_ON)]
    return []


def _answers(previous: Turn | None, results: tuple[ToolResult, ...], vision: bool) -> list[Turn]:
    """Exactly one result for each call of the turn before."""
    if not isinstance(previous, AssistantMessage) or not previous.calls:
        return []
    known, answers = {result.call: result for result in results}, []
    for call in previous.calls:
        result = known.get(call.id) or ToolResult(call.id, NO_RESULT, True)
        if result.images or not result.text or result.text.isspace():
            text, images = _shown(result.text, result.images, vision)
            result = replace(result, text=text, images=images)
        answers.append(result)
    return [ToolResults(tuple(answers))]


def _shown(text: str, images: tuple[Image, ...], vision: bool) -> tuple[str, tuple[Image, ...]]:
    kept = tuple(image for image in images if vision and _is_there(image))
    notes = [MISSING_IMAGE if vision else UNSEEN_IMAGE] * (len(images) - len(kept))
    return "\n".join([text, *notes] if text.strip() else notes) or NOTHING, kept


def _is_there(image: Image) -> bool:
    return os.access(image.path, os.R_OK) and image.path.is_file() and image.path.stat().st_size > 0
