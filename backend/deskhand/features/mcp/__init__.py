"""MCP servers."""

from deskhand.runtime.feature import Feature

FEATURE = Feature("mcp")
