"""Downloading a model to run on this computer."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("local_model")
