"""A conversation as a file, a page of events at a time. Neither form has what was rewound or deleted."""

import time
from collections.abc import AsyncIterator
from typing import Literal

from pydantic_core import to_json

from deskhand.features.history import markdown
from deskhand.features.history.outline import Outline

# A queued message's text is in the `user_message` that it became, unless it was rewound or withdrawn.
LEFT_OUT = ("rewound", "deleted", "events_deleted", "message_queued", "message_withdrawn")


async def as_json(outline: Outline, title: str) -> AsyncIterator[bytes]:
    conversation = outline.conversation.model_copy(update={"title": title})
    head = {"format": "deskhand-conversation", "version": 1, "conversation": conversation}
    yield to_json(head)[:-1] + b',"events":['
    separator = b"\n"
    async for page in outline.pages([n for n, type in outline.visible.items() if type not in LEFT_OUT]):
        for event in page:
            event.pop("replay", None)
        yield separator + b",\n".join(map(to_json, page))
        separator = b",\n"
    yield b"\n]}\n"


async def as_markdown(outline: Outline, title: str, language: Literal["en", "zh"]) -> AsyncIterator[str]:
    conversation, story = outline.conversation, markdown.Story(language)
    began = time.strftime("%Y-%m-%d %H:%M", time.localtime(conversation.created_at))
    yield f"# {markdown.plain(title)}\n\n{began} · {markdown.plain(conversation.workspace)}\n"
    async for page in outline.pages(outline.numbers(*markdown.TOLD)):
        yield "".join(f"\n{block}\n" for event in page for block in story.blocks(event))
