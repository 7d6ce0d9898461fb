"""The browser's tools."""
