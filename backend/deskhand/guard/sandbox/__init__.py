"""Confining commands."""
