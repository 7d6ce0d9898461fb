"""Projects, and keeping conversations in order."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("projects")
