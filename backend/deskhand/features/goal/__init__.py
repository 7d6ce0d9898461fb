"""`/goal`: working on until a judge finds the goal met."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("goal")
