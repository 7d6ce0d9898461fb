"""What a reply cost: by the user's own price, or else that of the provider at that address."""

from datetime import UTC, datetime

from deskhand.models import catalog
from deskhand.models.providers import Model
from deskhand.protocol.messages import Usage
from deskhand.protocol.models import Price


async def cost_of(model: Model, usage: Usage | None, yuan_per_dollar: float) -> float | None:
    """US dollars, or None where the price is not known."""
    if usage is None:
        return None
    if not model.options.price and (record := await catalog.record(model)):
        return _published_cost(record, usage)
    if not (price := model.options.price or model.price):
        return None
    cached = min(usage.cached, usage.input)
    cost = (
        (usage.input - cached) * price.input
        + cached * (price.input if price.cached is None else price.cached)
        + usage.output * price.output
    ) / 1e6
    return cost / yuan_per_dollar if price.currency == "CNY" else cost


def _published_cost(record: catalog.Record, usage: Usage) -> float | None:
    import genai_prices

    # A provider's counts may not add up, and the library would refuse them.
    cached = min(usage.cached, usage.input)
    try:
        tokens = genai_prices.Usage(
            input_tokens=usage.input,
            cache_read_tokens=cached,
            cache_write_tokens=min(usage.cache_written, usage.input - cached),
            output_tokens=usage.output,
        )
        return float(record[1].calc_price(tokens, record[0]).total_price)
    except (LookupError, ValueError):
        return None


async def price_of(model: Model) -> Price | None:
    """For showing: where the rate rises with the size of a request, the lowest."""
    if model.options.price or not (record := await catalog.record(model)):
        return model.options.price or model.price
    prices = record[1].get_prices(datetime.now(UTC))

    def rate(name: str) -> float | None:
        value = getattr(prices, f"{name}_mtok", None)
        return None if value is None else float(getattr(value, "base", value))

    return Price(input=rate("input") or 0, output=rate("output") or 0, cached=rate("cache_read"))
