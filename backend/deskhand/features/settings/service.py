"""What other features need of the settings."""

from deskhand.features.settings.values import without_secrets

__all__ = ["without_secrets"]
