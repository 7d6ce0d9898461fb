"""Changing the budgets in `config.toml`."""

from collections.abc import MutableMapping
from typing import Any

from deskhand.base.settings import SettingsFile
from deskhand.protocol.spending import BudgetSettings, Limit


def change(file: SettingsFile, wanted: BudgetSettings) -> None:
    """Only what `wanted` names is changed. The `[budget]` table, even empty, records that it was offered."""
    before = file.read().budget
    changes = wanted.model_dump(exclude_unset=True)
    after = before.model_copy(update=changes)
    if after.currency != before.currency:
        for scope, limit in (("run", before.run), ("day", before.day)):
            changes[scope] = _converted(limit, after.per_dollar / before.per_dollar) | changes.get(scope, {})
    file.change(lambda document: _merge(document.setdefault("budget", {}), changes))


def _converted(limit: Limit, rate: float) -> dict[str, float]:
    """Without this, ¥70 a day would become $70."""
    return {"money": float(f"{limit.money * rate:.4g}")} if limit.money else {}


def _merge(table: MutableMapping[str, Any], changes: dict[str, Any]) -> None:
    """Value by value, since replacing a table would drop the comments in it."""
    for name, value in changes.items():
        if value is None:
            table.pop(name, None)
        elif not isinstance(value, dict):
            table[name] = value
        elif name in table:
            _merge(table[name], value)
        elif limits := {unit: amount for unit, amount in value.items() if amount is not None}:
            table[name] = _inline(limits)


def _inline(limits: dict[str, Any]) -> MutableMapping[str, Any]:
    """The one form of table that is valid however the user wrote the one around it."""
    import tomlkit

    table = tomlkit.inline_table()
    table.update(limits)
    return table
