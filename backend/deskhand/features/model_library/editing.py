"""Changing the providers, the library's entries and the roles in `config.toml`."""

import contextlib
import os
from collections.abc import Collection, Mapping, MutableMapping
from typing import Any

from deskhand.base.account import Account
from deskhand.base.problems import NotFound, Problem
from deskhand.models.headers import store_headers, with_stored_headers
from deskhand.models.library import Library
from deskhand.models.providers import MANAGED, Model, Provider, describe_provider, provider_ids
from deskhand.models.setup import given, provider_of, saved_names
from deskhand.protocol.setup import Entry, ProviderChoice, Roles

Document = MutableMapping[str, Any]


def _update(table: Document, changes: dict[str, Any]) -> None:
    """Leaves alone what has not changed, with its comments."""
    for name, value in changes.items():
        if value in (None, [], {}):
            table.pop(name, None)
        elif table.get(name) != value:
            table[name] = value


def _entry(document: Document, name: str) -> Document:
    entry: Document = document.setdefault("models", {}).setdefault(name, {})
    return entry


class Editor:
    def __init__(self, account: Account, library: Library) -> None:
        self._account = account
        self._library = library
        self._file = account.installation.settings

    async def save_provider(self, provider: Provider, choice: ProviderChoice) -> None:
        if provider.key and not provider.key_variable:
            await self._account.set_secret(provider.secret_name, provider.key)
        if changes := given(choice):
            self._file.change(
                lambda d: _update(d.setdefault("providers", {}).setdefault(provider.id, {}), changes)
            )

    async def remove_provider(self, id: str) -> None:
        """With its key and its models."""
        settings = self._file.read()
        if id not in provider_ids(settings):
            raise NotFound(f"There is no provider named '{id}'.", f"没有名为“{id}”的服务商。")
        await self._remove([name for name in saved_names(settings) if provider_of(name, settings) == id])
        with contextlib.suppress(Problem):
            await self._account.set_secret(describe_provider(id, settings, os.environ).secret_name, None)
        self._file.change(lambda document: document.get("providers", {}).pop(id, None))

    def add(self, model: Model, *, main: bool) -> None:
        """The first model to be added becomes the main one."""
        before = self._file.read().model

        def edit(document: Document) -> None:
            if before:
                _entry(document, before)
            _entry(document, model.id)
            if main or not before:
                document["model"] = model.id

        self._file.change(edit)
        self.remember_vision(model)

    def remember_vision(self, model: Model) -> None:
        """What a test found outlives this process, for a model that is in the library."""
        vision = self._library.learned(model).vision
        if vision is not None and model.choice in saved_names(self._file.read()):
            self._file.change(lambda document: _update(_entry(document, model.choice), {"vision": vision}))

    async def save(self, entry: Entry, replacing: str) -> None:
        settings, options = self._file.read(), entry.options
        if "/" in entry.id and options.model:
            raise Problem(
                f"The id '{entry.id}' already names a model; choose an id without a slash.",
                f"名称“{entry.id}”本身就是一个模型，请改用不含斜杠的名称。",
            )
        if entry.id != replacing and entry.id in settings.models:
            raise Problem(
                f"The library already has '{entry.id}'; choose another name.",
                f"模型库中已有“{entry.id}”，请换一个名称。",
            )
        changed = settings.model_copy(update={"models": {entry.id: options}})
        model = self._library.describe(entry.id, changed, os.environ)
        before = await self._saved(replacing)
        kept = before.options.headers if before and before.provider.host == model.provider.host else {}
        headers = {name: value or kept.get(name, "") for name, value in options.headers.items()}
        if missing := next((name for name, value in headers.items() if not value), None):
            raise Problem(
                f"The header {missing} has no value; enter one.", f"请求头 {missing} 没有值，请填写。"
            )
        if before:
            await store_headers(before, self._account, {})
        await store_headers(model, self._account, headers)
        fields = options.model_dump() | {
            "headers": dict.fromkeys(headers, ""),
            "price": options.price and options.price.model_dump(exclude_none=True),
        }

        def edit(document: Document) -> None:
            _update(_entry(document, entry.id), fields)
            if entry.id != replacing:
                self._replace(document, {replacing: entry.id})

        self._file.change(edit)

    async def _saved(self, name: str) -> Model | None:
        try:
            model = self._library.describe(name, self._file.read(), os.environ)
            return await with_stored_headers(model, self._account)
        except Problem:
            return None

    async def remove(self, name: str) -> None:
        if name not in saved_names(self._file.read()):
            raise NotFound(
                f"'{name}' is not in the model library; see `deskhand model list`.",
                f"模型库中没有“{name}”，请查看 `deskhand model list`。",
            )
        await self._remove([name])

    async def _remove(self, names: Collection[str]) -> None:
        for name in names:
            if model := await self._saved(name):
                await store_headers(model, self._account, {})
        self._file.change(lambda document: self._replace(document, dict.fromkeys(names)))

    def _replace(self, document: Document, heirs: Mapping[str, str | None]) -> None:
        """Drops these entries, and passes each one's roles to its heir."""
        for name in heirs:
            document.get("models", {}).pop(name, None)
        roles = self.roles()
        held = roles.main, roles.fast, roles.vision, *roles.fallbacks
        main, fast, vision, *fallbacks = (name and heirs.get(name, name) for name in held)
        _write_roles(
            document, Roles(main=main, fast=fast, vision=vision, fallbacks=list(filter(None, fallbacks)))
        )

    def roles(self) -> Roles:
        settings = self._file.read()
        return Roles(main=settings.model, **settings.roles.model_dump())

    def set_roles(self, roles: Roles) -> None:
        """A model that loses its role stays in the library."""
        settings = self._file.read()
        before = saved_names(settings)
        named = list(filter(None, [roles.main, roles.fast, roles.vision, *roles.fallbacks]))
        for name in named:
            if name not in before:
                self._library.describe(name, settings, os.environ)

        def edit(document: Document) -> None:
            for name in before:
                if name not in named and not name.startswith(f"{MANAGED}/"):
                    _entry(document, name)
            _write_roles(document, roles)

        self._file.change(edit)


def _write_roles(document: Document, roles: Roles) -> None:
    _update(document, {"model": roles.main or None})
    others = {
        "fast": roles.fast or None,
        "vision": roles.vision or None,
        "fallbacks": list(dict.fromkeys(roles.fallbacks)),
    }
    if any(others.values()) or "roles" in document:
        _update(document.setdefault("roles", {}), others)
