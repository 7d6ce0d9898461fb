"""The ledger, summed over a period by day, user, conversation, model or tool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, Select, func, select

from deskhand.base.tables import conversations, usage, users
from deskhand.protocol.shape import Words
from deskhand.protocol.spending import BudgetSettings
from deskhand.protocol.usage import Grouping, UsageReport, UsageRow, UsageSums

Group = Mapping[Any, Any]

SUMS = ("requests", "input", "cached", "cache_written", "output", "dollars", "unpriced_tokens")
GROUPED_BY = {
    "day": ("day",),
    "user": ("owner",),
    "conversation": ("conversation", "owner"),
    "model": ("model",),
    "tool": ("tool", "purpose"),
}
WITHOUT_A_TOOL = {
    "step": Words(en="Answers", zh="回答"),
    "title": Words(en="Titles", zh="生成标题"),
    "summary": Words(en="Summaries", zh="压缩摘要"),
    "draft": Words(en="Commit messages", zh="提交说明"),
    "plugin": Words(en="Plugins", zh="插件"),
    "decision": Words(en="Decisions", zh="辅助判断"),
}


@dataclass(frozen=True)
class Reporter:
    """Reports to `reader` on their own usage or, with `everyone`, on all users'."""

    connection: Connection
    budget: BudgetSettings
    reader: str
    everyone: bool = False

    def report(self, by: Grouping, days: int, limit: int | None = None) -> UsageReport:
        today = date.today()
        period = [(today - timedelta(back)).isoformat() for back in reversed(range(days))]
        groups = self.connection.execute(self._query(by, period[0])).mappings().all()
        shown: Sequence[Group]
        if by == "day":
            found: dict[str, Group] = {day: dict.fromkeys(SUMS, 0) | {"day": day} for day in period}
            found |= {group["day"]: group for group in groups}
            shown = [found[day] for day in sorted(found)]
        else:
            shown = sorted(groups, key=_weight, reverse=True)[:limit]
        return UsageReport(
            currency=self.budget.currency,
            since=period[0],
            total=UsageSums(**self._figures(_total(groups))),
            rows=[UsageRow(**self._identity(by, group), **self._figures(group)) for group in shown],
            more=max(len(groups) - len(shown), 0),
        )

    def _query(self, by: Grouping, since: str) -> Select[Any]:
        keys = [usage.c[name] for name in GROUPED_BY[by]]
        query = select(*keys, *(func.sum(usage.c[name]).label(name) for name in SUMS))
        if not self.everyone:
            query = query.where(usage.c.owner == self.reader)
        sums = query.where(usage.c.day >= since).group_by(*keys).subquery()
        named: Select[Any] = select(sums).select_from(sums)
        if "owner" in sums.c:
            named = named.add_columns(users.c.name).outerjoin(users, users.c.id == sums.c.owner)
        if "conversation" in sums.c:
            same = conversations.c.id == sums.c.conversation
            named = named.add_columns(conversations.c.title).outerjoin(conversations, same)
        return named.order_by(*(sums.c[key.name] for key in keys))

    def _figures(self, sums: Group) -> dict[str, Any]:
        # Shares of a request are fractions, whose sum may be a hair off.
        any_priced = sums["dollars"] or sums["input"] + sums["output"] - sums["unpriced_tokens"] > 0.01
        known = any_priced or not sums["requests"]
        return {name: round(sums[name]) for name in SUMS if name not in ("requests", "dollars")} | {
            "requests": round(sums["requests"], 2),
            "cache_hit_rate": sums["cached"] / sums["input"] if sums["input"] else None,
            "cost": round(sums["dollars"] * self.budget.per_dollar, 10) if known else None,
        }

    def _identity(self, by: Grouping, group: Group) -> dict[str, Any]:
        key = group[GROUPED_BY[by][0]]
        if by == "tool":
            label = _verbatim(key) if key else WITHOUT_A_TOOL[group["purpose"]]
            return {"key": key, "label": label, "purpose": group["purpose"]}
        if by == "conversation":
            own = group["owner"] == self.reader
            can_open = own and group["title"] is not None
            return {"key": key, "label": _title(group, own=own), "can_open": can_open}
        return {"key": key, "label": _verbatim(group.get("name") or key)}


def _weight(group: Group) -> tuple[float, float]:
    return group["dollars"], group["input"] + group["output"]


def _total(groups: Sequence[Group]) -> Group:
    return {name: sum(group[name] for group in groups) for name in SUMS}


def _verbatim(name: str) -> Words:
    return Words(en=name, zh=name)


def _title(group: Group, *, own: bool) -> Words:
    """An administrator sees what others spent, and not what they talked about."""
    if not own:
        name = group["name"] or group["owner"]
        return Words(en=f"A conversation of {name}'s", zh=f"{name} 的对话")
    if group["title"] is None:
        return Words(en="Deleted conversation", zh="已删除的对话")
    return _verbatim(group["title"]) if group["title"] else Words(en="Untitled", zh="未命名")
