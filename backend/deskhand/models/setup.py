"""Choosing, testing and saving the default model."""

import os
from collections.abc import MutableMapping
from dataclasses import replace
from typing import Any, Literal

from deskhand import __version__
from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.models.client import ModelClient
from deskhand.models.connections import Connections
from deskhand.models.history import History, UserTurn
from deskhand.models.providers import (
    Model,
    default_model,
    describe_provider,
    find_model,
    provider_ids,
    with_stored_key,
)
from deskhand.protocol.models import ProviderSettings
from deskhand.protocol.setup import ModelChoice, ProviderInfo, Setup


async def current_setup(account: Account) -> Setup:
    settings, problem, providers = Settings(), None, []
    try:
        settings = account.installation.settings.read()
        for id in provider_ids(settings):
            provider = describe_provider(id, settings, os.environ)
            key: Literal["environment", "stored", "none"] = "environment"
            if not provider.key:
                key = "stored" if await account.has_secret(provider.secret_name) else "none"
            providers.append(ProviderInfo(id=id, base_url=provider.base_url, format=provider.format, key=key))
        await find_model(default_model(settings, os.environ), account, settings, os.environ)
    except Problem as error:
        problem = error.words
    return Setup(
        version=__version__,
        ready=problem is None,
        problem=problem,
        model=default_model(settings, os.environ),
        mode=settings.mode,
        providers=providers,
    )


def _given(choice: ModelChoice) -> dict[str, Any]:
    given = {"base_url": (choice.base_url or "").strip().rstrip("/"), "format": choice.format}
    return {name: value for name, value in given.items() if value}


async def chosen_model(account: Account, choice: ModelChoice) -> Model:
    """The model as runs would find it once this choice is saved."""
    settings, key = account.installation.settings.read().model_copy(deep=True), (choice.key or "").strip()
    before = settings.providers.get(choice.provider) or ProviderSettings()
    known = choice.provider in provider_ids(settings)
    current = describe_provider(choice.provider, settings, os.environ) if known else None
    settings.providers[choice.provider] = before.model_copy(update=_given(choice))
    provider = describe_provider(choice.provider, settings, os.environ)
    moved = _given(choice).get("base_url", provider.base_url) != provider.base_url
    if moved or (
        provider.key and (key not in ("", provider.key) or (current and current.host != provider.host))
    ):
        raise Problem(
            f"Environment variables set the address or key of {provider.id}; "
            "unset them, or add this as a provider with another name.",
            f"{provider.id} 的地址或密钥由环境变量指定，请取消这些变量，或用其他名称添加此服务商。",
        )
    provider = await with_stored_key(replace(provider, key=provider.key or key or None), account)
    provider.check()
    return Model(provider, choice.model.strip())


def _named(model: Model) -> Model:
    if not model.name:
        raise Problem("No model is named; type or pick one.", "未填写模型名称，请输入或选择一个。")
    return model


async def try_model(model: Model, connections: Connections) -> None:
    history = History(turns=[UserTurn("Reply with the one word: OK")])
    await ModelClient(_named(model), connections, history).reply(lambda stream, text: None)


async def save_choice(account: Account, choice: ModelChoice) -> None:
    model = _named(await chosen_model(account, choice))
    provider = model.provider
    if provider.key and not provider.key_variable:
        await account.set_secret(provider.secret_name, provider.key)

    def edit(document: MutableMapping[str, Any]) -> None:
        document["model"] = model.id
        if given := _given(choice):
            document.setdefault("providers", {}).setdefault(provider.id, {}).update(given)

    account.installation.settings.change(edit)
