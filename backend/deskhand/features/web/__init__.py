"""The web."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("web")
