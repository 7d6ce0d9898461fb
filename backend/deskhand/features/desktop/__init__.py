"""What the desktop app needs from its backend."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("desktop")
