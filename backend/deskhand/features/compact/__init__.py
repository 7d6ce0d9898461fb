"""`/compact`: making room in the model's window now, rather than when it is nearly full."""

from deskhand.protocol.context import CompactionStarted
from deskhand.runtime.feature import Feature, Meaning, SlashCommand

FOCUS_CHARACTERS = 2000


async def _meaning(focus: str) -> Meaning:
    return Meaning([CompactionStarted(reason="asked", focus=focus[:FOCUS_CHARACTERS])])


COMPACT = SlashCommand(
    "compact",
    ("[what to keep]", "[要保留的内容]"),
    ("Summarise the conversation to make room", "总结对话以腾出上下文空间"),
    _meaning,
)
FEATURE = Feature("compact", commands=(COMPACT,))
