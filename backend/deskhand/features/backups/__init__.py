"""Backing up all that Deskhand stores."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("backups")
