"""Playwright's error without the rest of Playwright, which merely describing the tools must not load."""

from playwright._impl._errors import Error as Error
