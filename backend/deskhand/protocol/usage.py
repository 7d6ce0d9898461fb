"""Usage reports, and the budgets with today's spending."""

from typing import Literal

from deskhand.protocol.shape import Shape, Words
from deskhand.protocol.spending import Currency, Limit, Purpose

Grouping = Literal["day", "user", "conversation", "model", "tool"]


class UsageSums(Shape):
    """`cost` covers the priced requests, and is None if there were only others: `unpriced_tokens` are theirs.

    `input` includes `cached` and `cache_written`. A tool can have a share of a request.
    """

    requests: float
    input: int
    cached: int
    cache_written: int
    output: int
    cache_hit_rate: float | None
    cost: float | None
    unpriced_tokens: int


class UsageRow(UsageSums):
    """`key` is the day, the user's or conversation's id, the model or the tool, which may be "".

    `purpose` is given by tool. `can_open` marks the caller's own conversations that still exist.
    """

    key: str
    label: Words
    purpose: Purpose | None = None
    can_open: bool = False


class UsageReport(Shape):
    """Days are in order, with none missing. Other rows are dearest first, and `more` were left out."""

    currency: Currency
    since: str
    total: UsageSums
    rows: list[UsageRow]
    more: int


class Budgets(Shape):
    """`per_dollar` turns a logged cost into `currency`. `offer` holds until it is taken or declined."""

    currency: Currency
    yuan_per_dollar: float
    per_dollar: float
    run: Limit
    day: Limit
    today: UsageSums
    offer: bool
    can_change: bool
