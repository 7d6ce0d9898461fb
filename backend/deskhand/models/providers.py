"""From a model's name to the address, wire format and key that reach it."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.proxies import proxy_for
from deskhand.base.settings import Settings
from deskhand.protocol.models import ModelOptions, ProviderSettings
from deskhand.protocol.shape import WireFormat

ADDRESSES = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "ollama": "http://127.0.0.1:11434/v1",
}
# The providers that are also set through the SDKs' variables, and those variables' prefix.
VARIABLES = {"openai": "OPENAI", "anthropic": "ANTHROPIC"}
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
        if self.key is None and self.is_official:
            raise missing_key(self)
        if self.key and not (self.key.isascii() and self.key.isprintable()):
            raise Problem(
                f"The key for {self.id} holds characters that no key has; copy it again.",
                f"{self.id} 的密钥含有无效字符，请重新复制。",
            )


@dataclass(frozen=True)
class Model:
    """`window` is how many tokens a request may hold. `vision` is None where it is not known.

    `alias` is the id of the library's entry, if the model was named by one.
    """

    provider: Provider
    name: str
    options: ModelOptions = field(default_factory=ModelOptions, compare=False, repr=False)
    window: int = ASSUMED_WINDOW
    vision: bool | None = None
    max_output: int | None = None
    alias: str | None = None

    @property
    def choice(self) -> str:
        """The name that finds it again, with the same options."""
        return self.alias or self.id

    @property
    def id(self) -> str:
        return f"{self.provider.id}/{self.name}"


def missing_key(provider: Provider) -> Problem:
    prefix = VARIABLES.get(provider.id)
    en, zh = (f"set {prefix}_API_KEY or ", f"设置 {prefix}_API_KEY，或") if prefix else ("", "")
    return Problem(
        f"There is no key for {provider.id}; {en}enter one in the app's settings.",
        f"缺少 {provider.id} 的密钥，请{zh}在应用的设置中填写。",
    )


def provider_ids(settings: Settings) -> list[str]:
    return list(ADDRESSES | settings.providers)


def describe_provider(id: str, settings: Settings, environment: Mapping[str, str]) -> Provider:
    """The environment wins over the settings. A stored key is not looked up."""
    saved = settings.providers.get(id) or ProviderSettings()
    base_url = saved.base_url or ADDRESSES.get(id)
    key = key_variable = None
    if prefix := VARIABLES.get(id):
        base_url = environment.get(f"{prefix}_BASE_URL", "").strip() or base_url
        if key := environment.get(f"{prefix}_API_KEY", "").strip() or None:
            key_variable = f"{prefix}_API_KEY"
    if base_url is None:
        known = ", ".join(provider_ids(settings))
        raise Problem(
            f"There is no provider named '{id}'; use one of {known}, or add it in the app's settings.",
            f"没有名为“{id}”的服务商，请使用 {known} 之一，或在应用的设置中添加。",
        )
    _check_address(id, base_url)
    provider = Provider(id, base_url.rstrip("/"), "chat", key, key_variable)
    usual: WireFormat = "anthropic" if id == "anthropic" else "responses" if provider.is_official else "chat"
    address = urlsplit(base_url)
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


async def find_model(
    name: str | None, account: Account, settings: Settings, environment: Mapping[str, str]
) -> Model:
    if not name:
        raise Problem(
            "No model is chosen; set DESKHAND_MODEL (such as openai/gpt-5) with its key "
            "(OPENAI_API_KEY or ANTHROPIC_API_KEY), or choose one in the app.",
            "尚未选择模型，请设置 DESKHAND_MODEL（如 openai/gpt-5）及其密钥"
            "（OPENAI_API_KEY 或 ANTHROPIC_API_KEY），或在应用中选择。",
        )
    id, _, model = name.partition("/")
    if not model:
        raise Problem(
            f"The model '{name}' names no provider; write it as PROVIDER/MODEL, such as openai/gpt-5.",
            f"模型“{name}”未指明服务商，请写成“服务商/模型”的形式，如 openai/gpt-5。",
        )
    provider = await with_stored_key(describe_provider(id, settings, environment), account)
    provider.check()
    return Model(provider, model)
