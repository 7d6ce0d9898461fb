"""Plugins."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("plugins")
