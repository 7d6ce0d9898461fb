"""The event types of the core. Features add their own."""

from deskhand.protocol import changes, events, receipts

CORE_EVENTS: tuple[type[events.Event], ...] = (
    events.Prefix,
    events.RunStarted,
    events.RunResumed,
    events.ModeChanged,
    events.RunEnded,
    events.Note,
    events.MessageQueued,
    events.UserMessage,
    events.AssistantMessage,
    events.ToolStarted,
    events.ToolFinished,
    events.RequestOpened,
    events.RequestAnswered,
    changes.FilesChanged,
    changes.JobsWatched,
    changes.FilesRestored,
    receipts.HostContacted,
    receipts.Receipt,
)
