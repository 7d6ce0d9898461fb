"""What is published about models: genai-prices' data, and rules of thumb for families that it lacks."""

import asyncio
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deskhand.models.presets import hosted_at
from deskhand.models.providers import Model
from deskhand.protocol.models import Price

if TYPE_CHECKING:
    from genai_prices import types

Record = tuple["types.Provider", "types.ModelInfo"]


@dataclass(frozen=True)
class Facts:
    """None is not known. `window` is the limit on input."""

    window: int | None = None
    max_output: int | None = None
    vision: bool | None = None
    tools: bool | None = None
    price: Price | None = None

    def over(self, other: "Facts") -> "Facts":
        return replace(other, **{name: value for name, value in vars(self).items() if value is not None})


# Name, window, output limit and vision. The first match holds, and windows err on the small side.
FAMILIES: tuple[tuple[str, int, int | None, bool | None], ...] = (
    (r"claude-3-(haiku|opus|sonnet)", 200_000, 4096, True),
    (r"claude-3[-.]5", 200_000, 8192, True),
    (r"claude-opus-4([-.][01]\b|-2025|$)", 200_000, 32_000, True),
    (r"claude-", 200_000, 64_000, True),
    (r"gpt-oss", 131_072, None, False),
    (r"gpt-[5-9].*chat", 128_000, 16_384, True),
    (r"gpt-[5-9]", 272_000, 128_000, True),
    (r"gpt-4\.1", 1_000_000, 32_768, True),
    (r"gpt-4o", 128_000, 16_384, True),
    (r"o[13]-mini", 128_000, None, False),
    (r"o[134]\b", 200_000, 100_000, True),
    (r"gemini-(2\.5|[3-9])", 1_000_000, 65_536, True),
    (r"deepseek-(r1|v3|reasoner)", 128_000, None, False),
    (r"deepseek-", 128_000, None, None),
    (r"qwen.*-(vl|omni)", 128_000, None, True),
    (r"qwen(3\.[5-9]|3-coder)?-(plus|flash)", 990_000, None, None),
    (r"qwen3-coder", 256_000, None, False),
    (r"qwen(3\.[5-9]|3-max)", 256_000, None, None),
    (r"qwen-max|qwen2", 30_000, None, False),
    (r"glm-[\d.]+v", 64_000, None, True),
    (r"glm-(4\.[67]|5$|5\.[12]|5-turbo)", 200_000, None, False),
    (r"glm-[5-9]", 200_000, None, None),
    (r"kimi-(k2\.[5-9]|k[3-9])", 256_000, None, True),
    (r"kimi-k2", 128_000, None, False),
    (r"mimo-v2(-flash|-pro|\.5-pro)", 256_000, None, False),
    (r"mimo-v2\.[5-9]", 1_000_000, None, None),
)

_records: dict[tuple[str, str], Record | None] = {}


def family(name: str) -> Facts:
    name = name.rpartition("/")[2].lower()
    for pattern, window, max_output, vision in FAMILIES:
        if re.match(pattern, name):
            return Facts(window, max_output, vision)
    return Facts()


async def record(model: Model) -> Record | None:
    """The prices at this model's address. Only the first look-up needs a thread, to load the data."""
    hosted = hosted_at(model.provider.base_url)
    if model.provider.is_loopback or model.provider.managed or (hosted and hosted[1].plan):
        return None
    key = model.provider.base_url, model.name
    if key not in _records:
        _records[key] = await asyncio.to_thread(_find, model.name, model.provider.base_url)
    return _records[key]


def _find(name: str, base_url: str | None) -> Record | None:
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(name, None, None, base_url)
    except LookupError:
        return None


async def published(model: Model) -> Facts:
    """Loading the data takes a quarter of a second, which a server on this computer is spared."""
    facts = family(model.name)
    if model.provider.is_loopback:
        return facts
    found = await record(model) or await asyncio.to_thread(_find, model.name.rpartition("/")[2], None)
    if not found or not (window := found[1].context_window):
        return facts
    if found[0].id == "openai" and window >= 400_000 and facts.max_output:
        window -= facts.max_output  # OpenAI sets the whole output limit aside
    return replace(facts, window=window)
