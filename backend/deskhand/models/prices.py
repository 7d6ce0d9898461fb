"""What a reply cost, by the published prices of the provider at that address."""

import asyncio

from deskhand.models.providers import Model
from deskhand.protocol.messages import Usage


async def cost_of(model: Model, usage: Usage | None, yuan_per_dollar: float) -> float | None:
    """US dollars, or None where the price is not known."""
    if usage is None or model.provider.is_loopback:
        return None
    return await asyncio.to_thread(_look_up, model, usage)


def _look_up(model: Model, usage: Usage) -> float | None:
    import genai_prices

    tokens = genai_prices.Usage(
        input_tokens=usage.input,
        cache_read_tokens=usage.cached,
        cache_write_tokens=usage.cache_written,
        output_tokens=usage.output,
    )
    try:
        return float(
            genai_prices.calc_price(tokens, model.name, provider_api_url=model.provider.base_url).total_price
        )
    except (LookupError, ValueError):
        return None
