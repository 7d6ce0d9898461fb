"""The model library, as it is kept in `config.toml`."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import WireFormat

Effort = Literal["none", "low", "medium", "high", "max"]


class ProviderSettings(Editable):
    base_url: str | None = None
    format: WireFormat | None = None
    requests_per_minute: float | None = Field(default=None, gt=0)


class Price(Editable):
    """Per million tokens. Cached input costs as much as other input unless `cached` is given."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(default=None, ge=0)
    currency: Literal["USD", "CNY"] = "USD"


class ModelOptions(Editable):
    """An entry of the library. Without `model`, the entry's id is the PROVIDER/MODEL that it is for.

    What is left out is not sent, or comes from the catalog. `timeout` is the longest silence in seconds.
    `addresses` are IP addresses to use when the provider's name does not resolve.
    """

    model: str | None = None
    reasoning: Effort | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_output: int | None = Field(default=None, ge=1)
    timeout: float | None = Field(default=None, gt=0)
    retries: int | None = Field(default=None, ge=0, le=100)
    headers: dict[str, str] = Field(default_factory=dict)
    addresses: list[str] = Field(default_factory=list)
    context_window: int | None = Field(default=None, ge=1)
    vision: bool | None = None
    price: Price | None = None


class RoleSettings(Editable):
    """Each names a model as PROVIDER/MODEL or by its id in the library."""

    fast: str | None = None
    vision: str | None = None
    fallbacks: list[str] = Field(default_factory=list)
