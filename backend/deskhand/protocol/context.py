"""The events that change what the model is told of a conversation."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.events import Event
from deskhand.protocol.shape import Words


class Standing(Event):
    """The latest event of such a type stays before the model through every compaction."""

    def reminder(self) -> str:
        return ""

    def news(self) -> str:
        """For one that the model did not bring about. It hears only the last of those that it has missed."""
        return ""


class Nudge(Event):
    """Deskhand takes the user's turn, so that the model goes on. `why` is what the user is shown."""

    type: Literal["nudge"] = "nudge"
    text: str
    why: Words


class CompactionStarted(Event):
    """`focus` is what the user asked the summary to keep. Without `window`, it is the main model's."""

    type: Literal["compaction_started"] = "compaction_started"
    reason: Literal["size", "asked", "overflow"]
    focus: str = ""
    window: int | None = None


class Compacted(Event):
    """Starts a new prefix. The log keeps everything; this changes only what the model is sent.

    Turns from before event number `summarised` give way to `summary` and to the user's messages numbered
    in `quoted`. Of the other turns, those before number `trimmed` lose their images and bulky outputs,
    except the outputs of the calls in `kept`. No output is longer than `clip` tokens, if that is set.
    """

    type: Literal["compacted"] = "compacted"
    trimmed: int = 0
    kept: list[str] = Field(default_factory=list)
    clip: int | None = None
    summarised: int = 0
    summary: str = ""
    quoted: list[int] = Field(default_factory=list)
    tokens_before: int = 0
    tokens_after: int = 0
    window: int = 0


class Rewound(Event):
    """The events from number `to` up to this one are no longer part of the conversation."""

    type: Literal["rewound"] = "rewound"
    to: int


class Deleted(Event):
    """Stands in the place of an event that the user deleted."""

    type: Literal["deleted"] = "deleted"


class EventsDeleted(Event):
    """Tells those who have already read these events that they are now `deleted`."""

    type: Literal["events_deleted"] = "events_deleted"
    numbers: list[int]
