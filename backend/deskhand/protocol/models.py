"""The model library, as it is kept in `config.toml`."""

import ipaddress
import re
from typing import Literal

from pydantic import Field, field_validator

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import WireFormat

Effort = Literal["none", "low", "medium", "high", "max"]


class ProviderSettings(Editable):
    base_url: str | None = None
    format: WireFormat | None = None
    requests_per_minute: float | None = Field(default=None, gt=0, allow_inf_nan=False)


class Price(Editable):
    """Per million tokens. Cached input costs as much as other input unless `cached` is given."""

    input: float = Field(ge=0, allow_inf_nan=False)
    output: float = Field(ge=0, allow_inf_nan=False)
    cached: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    currency: Literal["USD", "CNY"] = "USD"


class ModelOptions(Editable):
    """An entry of the library. Without `model`, the entry's id is the PROVIDER/MODEL that it is for.

    What is left out is not sent, or comes from the catalog. `timeout` is the longest silence in seconds.
    `addresses` are IP addresses to use when the provider's name does not resolve. A header with an
    empty value has its value in the vault.
    """

    model: str | None = None
    reasoning: Effort | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_output: int | None = Field(default=None, ge=1)
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    retries: int | None = Field(default=None, ge=0, le=100)
    headers: dict[str, str] = Field(default_factory=dict)
    addresses: list[str] = Field(default_factory=list)
    context_window: int | None = Field(default=None, ge=1)
    vision: bool | None = None
    price: Price | None = None

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not (re.fullmatch(r"[\w.-]{1,100}", name, re.ASCII) and re.fullmatch(r"[ -~]{0,8000}", value)):
                raise ValueError("a header needs a name like X-Team and a value in plain ASCII, on one line")
        return {name: value.strip() for name, value in headers.items()}

    @field_validator("addresses")
    @classmethod
    def _numeric(cls, addresses: list[str]) -> list[str]:
        try:
            return [str(ipaddress.ip_address(address)) for address in addresses]
        except ValueError:
            raise ValueError("write each as an IP address, such as 203.0.113.7") from None


class RoleSettings(Editable):
    """Each names a model as PROVIDER/MODEL or by its id in the library."""

    fast: str | None = None
    vision: str | None = None
    fallbacks: list[str] = Field(default_factory=list)
