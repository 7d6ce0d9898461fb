"""Files, folders and archives on their way into a conversation."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("uploads")
