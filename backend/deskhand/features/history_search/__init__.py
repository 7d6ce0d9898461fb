"""Full-text search over all conversations."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("history_search")
