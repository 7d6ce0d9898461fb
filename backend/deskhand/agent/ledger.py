"""The running totals of what models were paid, kept in step with the logs."""

import time
from collections import Counter
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from deskhand.base.tables import usage as table
from deskhand.protocol.events import AssistantMessage, Event, ModelUsed

Row = dict[str, Any]
_KEY = [column.name for column in table.primary_key]
_SUMS = ("requests", "input", "cached", "cache_written", "output", "dollars", "unpriced_tokens")
_ADD = (
    table.update()
    .where(*(table.c[name] == bindparam(f"_{name}") for name in _KEY))
    .values({name: table.c[name] + bindparam(f"_{name}") for name in _SUMS})
)


def day_of(at: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(at))


def rows(event: Event, owner: str, run: str) -> list[Row]:
    if not isinstance(event, AssistantMessage | ModelUsed) or (usage := event.usage) is None:
        return []
    tools = [call.name[:64] for call in event.calls] if isinstance(event, AssistantMessage) else []
    sums = {
        "requests": 1,
        **usage.__dict__,
        "dollars": event.cost or 0,
        "unpriced_tokens": usage.input + usage.output if event.cost is None else 0,
    }
    key = {
        "owner": owner,
        "conversation": event.conversation,
        "run": run,
        "day": day_of(event.at),
        "model": event.model[:190],
        "purpose": event.purpose if isinstance(event, ModelUsed) else "step",
    }
    return [
        {**key, "tool": tool, **{name: value * count / (len(tools) or 1) for name, value in sums.items()}}
        for tool, count in Counter(tools or [""]).items()
    ]


def add(connection: Connection, row: Row) -> None:
    """Only the holder of a conversation's lease writes its rows, so none can appear in between."""
    if not connection.execute(_ADD, {f"_{name}": value for name, value in row.items()}).rowcount:
        connection.execute(table.insert(), row)


def spent(connection: Connection, *where: ColumnElement[bool]) -> tuple[float, float]:
    """Dollars, and tokens of unpriced models."""
    sums = select(func.sum(table.c.dollars), func.sum(table.c.unpriced_tokens)).where(*where)
    dollars, tokens = connection.execute(sums).one()
    return dollars or 0, tokens or 0
