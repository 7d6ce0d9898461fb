"""The model's git tools."""
