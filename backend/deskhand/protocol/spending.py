"""Budgets, and what has been spent."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.safety import Editable

Currency = Literal["USD", "CNY"]
Unit = Literal["USD", "CNY", "tokens"]
Purpose = Literal["step", "title", "summary", "decision", "draft", "plugin"]


class Limit(Editable):
    """`money`, in the budget's currency, bounds the priced models, and `tokens` the unpriced ones."""

    money: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    tokens: int | None = Field(default=None, gt=0)


class BudgetSettings(Editable):
    """Costs are recorded in dollars, and `yuan_per_dollar` converts them."""

    currency: Currency = "USD"
    yuan_per_dollar: float = Field(default=7.0, gt=0, allow_inf_nan=False)
    run: Limit = Field(default_factory=Limit)
    day: Limit = Field(default_factory=Limit)

    @property
    def per_dollar(self) -> float:
        return self.yuan_per_dollar if self.currency == "CNY" else 1
