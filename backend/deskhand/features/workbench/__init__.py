"""The workspace beside a conversation: its file tree, and the tabs that the agent can open."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("workbench")
