"""Git, for the model and for the Changes tab."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("git")
