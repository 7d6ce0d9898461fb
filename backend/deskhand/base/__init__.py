"""Paths, settings, storage, secrets and processes."""
