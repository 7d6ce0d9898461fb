"""`/compact`: making room in the model's window now, rather than when it is nearly full."""

from deskhand.protocol.context import CompactionStarted
from deskhand.runtime.feature import Feature, Meaning, SlashCommand

FOCUS_CHARACTERS = 2000

COMPACT = SlashCommand(
    "compact",
    ("[what to keep]", "[要保留的内容]"),
    ("Summarise the conversation to make room", "总结对话以腾出上下文空间"),
    lambda focus: Meaning([CompactionStarted(reason="asked", focus=focus[:FOCUS_CHARACTERS])]),
)
FEATURE = Feature("compact", commands=(COMPACT,))
