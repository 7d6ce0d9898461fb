"""The user's own terminal in a workspace."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("terminal")
