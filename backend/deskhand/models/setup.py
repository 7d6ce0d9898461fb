"""Whether there is a model to run on, and what a choice in a form would come to."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from deskhand import __version__
from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.models.detection import best_first, no_model, suggested
from deskhand.models.failures import ModelFailure
from deskhand.models.headers import with_stored_headers
from deskhand.models.library import Library
from deskhand.models.presets import PRESETS
from deskhand.models.providers import (
    MANAGED,
    Model,
    Provider,
    default_model,
    describe_provider,
    provider_ids,
    with_stored_key,
)
from deskhand.protocol.models import ModelOptions, ProviderSettings
from deskhand.protocol.setup import AddressChoice, ModelChoice, ProviderChoice, ProviderInfo, Setup


def saved_names(settings: Settings) -> list[str]:
    roles = settings.roles
    named = [settings.model, *settings.models, roles.fast, roles.vision, *roles.fallbacks]
    return list(dict.fromkeys(filter(None, named)))


def library_names(library: Library, settings: Settings) -> list[str]:
    downloaded = [f"{MANAGED}/{name}" for name in library.connections.local.names()]
    named = [default_model(settings, os.environ), *saved_names(settings), *downloaded]
    return list(dict.fromkeys(filter(None, named)))


def provider_of(name: str, settings: Settings) -> str:
    entry = settings.models.get(name)
    return ((entry and entry.model) or name).partition("/")[0]


async def _info(id: str, account: Account, settings: Settings, used: set[str]) -> ProviderInfo:
    preset = PRESETS.get(id)
    try:
        provider = describe_provider(id, settings, os.environ)
    except Problem:  # one bad address must not hide the other providers, nor the form that mends it
        provider = Provider(id, "", preset.format if preset else "chat")
    key: Literal["environment", "stored", "none"] = "environment"
    if not provider.key:
        key = "stored" if await account.has_secret(provider.secret_name) else "none"
    return ProviderInfo(
        id=id,
        name=preset.name if preset else id,
        kind="custom" if not preset else "server" if preset.local else "hosted",
        base_url=provider.address,
        format=provider.format,
        key=key,
        key_variable=provider.key_variable,
        requests_per_minute=provider.requests_per_minute,
        addresses=[AddressChoice(**vars(address)) for address in preset.addresses] if preset else [],
        suggested=suggested(provider),
        in_use=key != "none" or id in settings.providers or id in used,
    )


async def current_setup(account: Account, library: Library) -> Setup:
    settings, problem, providers, names = Settings(), None, [], []
    try:
        settings = account.installation.settings.read()
        names = library_names(library, settings)
        used = {provider_of(name, settings) for name in names}
        providers = [await _info(id, account, settings, used) for id in provider_ids(settings)]
        if not (name := default_model(settings, os.environ)):
            raise no_model()
        await library.find(name, account, os.environ)
    except Problem as error:
        problem = error.words
    return Setup(
        version=__version__,
        ready=problem is None,
        problem=problem,
        model=default_model(settings, os.environ),
        mode=settings.mode,
        providers=providers,
        models=names,
    )


def given(choice: ProviderChoice) -> dict[str, Any]:
    """The settings that it changes. None removes one."""
    named: dict[str, Any] = {"base_url": (choice.base_url or "").strip().rstrip("/"), "format": choice.format}
    changes = {name: value for name, value in named.items() if value}
    if choice.requests_per_minute is not None:
        changes["requests_per_minute"] = choice.requests_per_minute or None
    return changes


async def chosen_provider(
    account: Account, choice: ProviderChoice, environment: Mapping[str, str]
) -> Provider:
    """The provider as runs would find it once this choice is saved."""
    id, key, changes = choice.provider, (choice.key or "").strip(), given(choice)
    if id == MANAGED:
        raise Problem(
            f"'{MANAGED}' is the name for downloaded models; give this provider another.",
            f"“{MANAGED}”专用于已下载的模型，请为此服务商换一个名称。",
        )
    settings = account.installation.settings.read().model_copy(deep=True)
    settings.providers[id] = (settings.providers.get(id) or ProviderSettings()).model_copy(update=changes)
    provider = describe_provider(id, settings, environment)
    overridden = changes.get("base_url", provider.base_url) != provider.base_url
    if provider.key and not overridden:
        # A key from the environment may follow a change of region, but goes to no stranger.
        own = provider.base_url in [address.url for address in PRESETS[id].addresses]
        before = describe_provider(id, account.installation.settings.read(), environment)
        overridden = key not in ("", provider.key) or not (own or before.host == provider.host)
    if overridden:
        raise Problem(
            f"Environment variables set the address or key of {id}; "
            "unset them, or add this as a provider with another name.",
            f"{id} 的地址或密钥由环境变量指定，请取消这些变量，或用其他名称添加此服务商。",
        )
    provider = await with_stored_key(replace(provider, key=provider.key or key or None), account)
    provider.check()
    return provider


async def _picked(provider: Provider, library: Library) -> str:
    try:
        names = await best_first(provider, library.connections)
    except ModelFailure as failure:
        if failure.status != 404 or not suggested(provider):  # a plan's address may have no list
            raise
        names = []
    # Lists leave out aliases, and the first of a hosted provider's hundreds is no choice at all.
    if name := suggested(provider) or next(iter(names), None):
        return name
    raise Problem(
        f"{provider.host} has no models; add one there first, or type its name.",
        f"{provider.host} 上没有模型，请先在那里添加，或直接输入模型名称。",
    )


async def chosen_model(
    account: Account, library: Library, choice: ModelChoice, environment: Mapping[str, str]
) -> Model:
    provider = await chosen_provider(account, choice, environment)
    model = Model(provider, choice.model.strip() or await _picked(provider, library))
    settings = account.installation.settings.read()
    options = settings.models.get(model.id) or ModelOptions()
    if options.headers and describe_provider(provider.id, settings, environment).host != provider.host:
        options = options.model_copy(update={"headers": {}})
    return await with_stored_headers(replace(model, options=options), account)
