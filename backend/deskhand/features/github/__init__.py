"""GitHub."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("github")
