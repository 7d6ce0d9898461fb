"""Skills."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("skills")
