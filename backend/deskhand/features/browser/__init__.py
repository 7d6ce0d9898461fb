"""The browser."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("browser")
