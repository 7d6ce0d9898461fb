"""Going back over a conversation: rewinding, forking, deleting, exporting and naming it."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("history")
