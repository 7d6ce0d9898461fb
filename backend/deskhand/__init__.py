"""Deskhand: a local-first AI agent."""

__version__ = "0.1.0"
