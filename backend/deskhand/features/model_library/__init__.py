"""Choosing, testing and setting up models."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("model_library")
