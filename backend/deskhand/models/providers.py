"""From a model's name to the address, wire format and key that reach it."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.proxies import proxy_for
from deskhand.base.settings import Settings
from deskhand.models.presets import PRESETS, hosted_at, ollama_address
from deskhand.protocol.models import ModelOptions, Price, ProviderSettings
from deskhand.protocol.shape import WireFormat

# Each preset's variables. They travel together, so that a key never meets another's address.
VARIABLES = {id: (*preset.key_variables, preset.address_variable) for id, preset in PRESETS.items()}
# The provider whose models Deskhand downloads and serves itself.
MANAGED = "local"
ASSUMED_WINDOW = 128_000


@dataclass(frozen=True)
class Provider:
    """`key_variable` names the environment variable that the key came from."""

    id: str
    base_url: str
    format: WireFormat
    key: str | None = field(default=None, repr=False)
    key_variable: str | None = None
    proxy: str = field(default="", repr=False)
    requests_per_minute: float | None = None
    managed: bool = False

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def address(self) -> str:
        """For showing: without a password that it may hold."""
        return urlsplit(self.base_url)._replace(netloc=self.host).geturl()

    @property
    def is_official(self) -> bool:
        return urlsplit(self.base_url).hostname in ("api.openai.com", "api.anthropic.com")

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.base_url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def secret_name(self) -> str:
        """Includes the host, so that a saved key is never sent to another."""
        return f"provider/{self.id}@{self.host}"

    def check(self) -> None:
        """Refuse what could never be sent."""
        if self.key is None and (self.is_official or hosted_at(self.base_url)):
            raise missing_key(self)
        if self.key and not (self.key.isascii() and self.key.isprintable()):
            raise Problem(
                f"The key for {self.id} holds characters that no key has; copy it again.",
                f"{self.id} 的密钥含有无效字符，请重新复制。",
            )


@dataclass(frozen=True)
class Model:
    """`window` is how many tokens a request may hold. `vision` is None where it is not known.

    `alias` is the id of the library's entry, if the model was named by one. `price` is what its server
    quotes, and `unfit` why it could not carry out a task.
    """

    provider: Provider
    name: str
    options: ModelOptions = field(default_factory=ModelOptions, compare=False, repr=False)
    window: int = ASSUMED_WINDOW
    vision: bool | None = None
    max_output: int | None = None
    alias: str | None = None
    price: Price | None = field(default=None, compare=False, repr=False)
    unfit: Problem | None = field(default=None, compare=False, repr=False)

    @property
    def choice(self) -> str:
        """The name that finds it again, with the same options."""
        return self.alias or self.id

    @property
    def id(self) -> str:
        return f"{self.provider.id}/{self.name}"


def missing_key(provider: Provider) -> Problem:
    variable = VARIABLES.get(provider.id, [""])[0]
    en, zh = (f"set {variable} or ", f"设置 {variable}，或") if variable else ("", "")
    return Problem(
        f"There is no key for {provider.id}; {en}enter one in the app's settings.",
        f"缺少 {provider.id} 的密钥，请{zh}在应用的设置中填写。",
    )


def provider_ids(settings: Settings) -> list[str]:
    return [id for id in PRESETS | settings.providers if id != MANAGED]


def describe_provider(id: str, settings: Settings, environment: Mapping[str, str]) -> Provider:
    """The environment wins over the settings. A stored key is not looked up."""
    saved, preset = settings.providers.get(id) or ProviderSettings(), PRESETS.get(id)
    base_url, key, key_variable = saved.base_url, None, None
    if preset:
        given = environment.get(preset.address_variable, "").strip()
        if given and id == "ollama":
            given = ollama_address(given)
        base_url = given or base_url or preset.addresses[0].url
        key_variable = next((v for v in preset.key_variables if environment.get(v, "").strip()), None)
        key = key_variable and environment[key_variable].strip()
    if base_url is None:
        known = ", ".join(provider_ids(settings))
        raise Problem(
            f"There is no provider named '{id}'; use one of {known}, or add it in the app's settings.",
            f"没有名为“{id}”的服务商，请使用 {known} 之一，或在应用的设置中添加。",
        )
    _check_address(id, base_url)
    provider = Provider(id, base_url.rstrip("/"), "chat", key, key_variable)
    address = urlsplit(base_url)
    official: dict[str | None, WireFormat] = {"api.openai.com": "responses", "api.anthropic.com": "anthropic"}
    usual = official.get(address.hostname) or (preset.format if preset else "chat")
    proxy = "" if provider.is_loopback else proxy_for(address.hostname or "", address.scheme, environment)
    return replace(
        provider, format=saved.format or usual, proxy=proxy, requests_per_minute=saved.requests_per_minute
    )


def _check_address(id: str, base_url: str) -> None:
    try:
        parts = urlsplit(base_url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not base_url.isprintable():
        raise Problem(
            f"The address of {id}, '{base_url}', is not a web address; write it like http://host:port/v1.",
            f"{id} 的地址“{base_url}”不是有效的网址，请写成 http://host:port/v1 的形式。",
        )


async def with_stored_key(provider: Provider, account: Account) -> Provider:
    return provider if provider.key else replace(provider, key=await account.secret(provider.secret_name))


def default_model(settings: Settings, environment: Mapping[str, str], current: str = "") -> str | None:
    """`current` is the model that a conversation already has."""
    return environment.get("DESKHAND_MODEL", "").strip() or current or settings.model
