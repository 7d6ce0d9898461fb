"""The settings as forms, their export and import, and the status page."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("settings")
