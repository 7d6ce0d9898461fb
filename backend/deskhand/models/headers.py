"""A model's own headers often hold a token, so their values are kept as keys are."""

import json
from dataclasses import replace

from deskhand.base.account import Account
from deskhand.models.providers import Model


def _secret_name(model: Model) -> str:
    """Includes the host, so that the values are never sent to another."""
    import hashlib

    return "headers/" + hashlib.sha256(f"{model.choice}@{model.provider.host}".encode()).hexdigest()


async def with_stored_headers(model: Model, account: Account) -> Model:
    named = model.options.headers
    if all(named.values()):
        return model
    stored = json.loads(await account.secret(_secret_name(model)) or "{}")
    headers = {name: value for name in named if (value := named[name] or stored.get(name))}
    return replace(model, options=model.options.model_copy(update={"headers": headers}))


async def store_headers(model: Model, account: Account, headers: dict[str, str]) -> None:
    await account.set_secret(_secret_name(model), json.dumps(headers) if headers else None)
