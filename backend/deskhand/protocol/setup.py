"""Choosing a model."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.shape import Mode, Shape, WireFormat, Words


class ProviderInfo(Shape):
    """`key` says where the key comes from. The key itself never leaves the backend."""

    id: str
    base_url: str
    format: WireFormat
    key: Literal["environment", "stored", "none"]


class Setup(Shape):
    """`ready` is false until there is a model to run on; `problem` then says what is missing."""

    version: str
    ready: bool
    problem: Words | None
    model: str | None
    mode: Mode
    providers: list[ProviderInfo]


class ModelChoice(Shape):
    """A model to test or to make the default. What is left out keeps its saved or built-in value."""

    provider: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")
    model: str = ""
    base_url: str | None = None
    format: WireFormat | None = None
    key: str | None = None
