"""Choosing, testing and listing models."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.models import ModelOptions, Price, RoleSettings
from deskhand.protocol.shape import Mode, Shape, WireFormat, Words

Outcome = Literal["passed", "failed", "skipped"]


class AddressChoice(Shape):
    url: str
    region: Literal["china", "international"] | None
    plan: bool


class ProviderInfo(Shape):
    """`key` says where the key comes from. The key itself never leaves the backend.

    `addresses` are a preset's own, and `suggested` a model to begin with.
    """

    id: str
    name: str
    kind: Literal["hosted", "server", "custom"]
    base_url: str
    format: WireFormat
    key: Literal["environment", "stored", "none"]
    key_variable: str | None
    requests_per_minute: float | None
    addresses: list[AddressChoice]
    suggested: str | None
    in_use: bool


class Setup(Shape):
    """`ready` is false until there is a model to run on; `problem` then says what is missing.

    `models` names those of the library, and those downloaded.
    """

    version: str
    ready: bool
    problem: Words | None
    model: str | None
    mode: Mode
    providers: list[ProviderInfo]
    models: list[str]


class FromCaller(Shape):
    """`environment` is the caller's variables, as for a run."""

    environment: dict[str, str] | None = None


class ProviderChoice(FromCaller):
    """What is left out keeps its saved or built-in value. 0 `requests_per_minute` is no limit."""

    provider: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")
    base_url: str | None = Field(default=None, max_length=2000)
    format: WireFormat | None = None
    key: str | None = Field(default=None, max_length=8000)
    requests_per_minute: float | None = Field(default=None, ge=0, allow_inf_nan=False)


class ModelChoice(ProviderChoice):
    """A model to test or to save. Without `model`, one of the provider's is picked."""

    model: str = Field(default="", max_length=200)


class Found(Shape):
    """A key in `variable`, or else a server that answers. The first of `models` is the one to begin with."""

    provider: str
    name: str
    base_url: str
    variable: str | None
    models: list[str]


class KnownModel(Shape):
    """None is not known."""

    id: str
    window: int | None
    max_output: int | None
    vision: bool | None
    price: Price | None


class LibraryModel(KnownModel):
    """`model` is the PROVIDER/MODEL behind the id. The values of headers are left empty."""

    model: str
    options: ModelOptions
    removable: bool
    problem: Words | None


class Roles(RoleSettings):
    main: str | None = None


class ModelLibrary(Shape):
    """`overriding` is the model in DESKHAND_MODEL, which takes the place of the main one."""

    roles: Roles
    overriding: str | None
    models: list[LibraryModel]


class Entry(Shape):
    """A header with an empty value keeps the value that it has."""

    id: str = Field(pattern=r"^([A-Za-z0-9][A-Za-z0-9._:-]*|[a-z0-9_-]+/[^\x00-\x1f]+)$", max_length=250)
    options: ModelOptions = Field(default_factory=ModelOptions)


class TestRequest(FromCaller):
    """Without `model`, the main one."""

    model: str | None = None


class Check(Shape):
    outcome: Outcome
    problem: Words | None = None


class TestReport(Shape):
    model: str
    text: Check
    tools: Check
    images: Check
