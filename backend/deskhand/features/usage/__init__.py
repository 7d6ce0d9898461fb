"""What models were used for and what they cost, and the budgets that bound it."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("usage")
