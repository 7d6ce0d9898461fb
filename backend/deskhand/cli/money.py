"""Amounts of money in the terminal."""

import contextlib

from deskhand.base.home import Home
from deskhand.base.problems import Problem

SIGNS = {"USD": "$", "CNY": "¥"}


def money(amount: float, currency: str) -> str:
    """Most requests cost less than a cent, which two decimals would show as nothing."""
    if 0 < amount < 0.0001:
        return f"<{SIGNS[currency]}0.0001"
    return f"{SIGNS[currency]}{amount:,.{4 if 0 < amount < 0.1 else 2}f}"


def in_chosen_currency(dollars: float) -> str:
    path = Home.locate().settings
    with contextlib.suppress(OSError, Problem):
        # Reading the settings properly loads pydantic, which only those who chose yuan wait for.
        if b"CNY" in path.read_bytes():
            from deskhand.base.settings import SettingsFile

            budget = SettingsFile(path).read().budget
            return money(dollars * budget.per_dollar, budget.currency)
    return money(dollars, "USD")
