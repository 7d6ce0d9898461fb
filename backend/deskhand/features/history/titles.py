"""A title for a conversation whose own was made from a message that is gone."""

from pathlib import Path

from deskhand.features.history.outline import Outline
from deskhand.protocol.resources import RunRequest
from deskhand.runtime import opening


def plain_title(first_message: str, workspace: Path) -> str:
    return opening.title(RunRequest(prompt=first_message.strip() or workspace.name.strip() or str(workspace)))


async def visible_title(outline: Outline) -> str:
    """The conversation's own, unless that tells of a message that was rewound."""
    firsts = await outline.events({*outline.all("user_message")[:1], *outline.numbers("user_message")[:1]})
    text = next((first["text"] for first in firsts if first["number"] in outline.visible), "")
    if outline.numbers("titled") or all(first["text"] == text for first in firsts):
        return outline.conversation.title
    return plain_title(text, Path(outline.conversation.workspace))
