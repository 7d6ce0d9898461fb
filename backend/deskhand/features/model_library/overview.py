"""Models with what is known about them, as people look them up."""

import asyncio
import os

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.models import catalog
from deskhand.models.library import Library
from deskhand.models.listing import list_models
from deskhand.models.prices import price_of
from deskhand.models.providers import Model, Provider
from deskhand.models.setup import library_names, saved_names
from deskhand.protocol.models import ModelOptions
from deskhand.protocol.setup import KnownModel, LibraryModel


async def _known(id: str, model: Model, facts: catalog.Facts) -> KnownModel:
    price = model.options.price or facts.price or await price_of(model)
    return KnownModel(
        id=id, window=facts.window, max_output=facts.max_output, vision=facts.vision, price=price
    )


async def offered(provider: Provider, library: Library) -> list[KnownModel]:
    found = []
    for name, facts in sorted((await list_models(provider, library.connections)).items()):
        model = Model(provider, name)
        if not facts.window and not provider.is_loopback:
            facts = facts.over(await catalog.published(model))
        found.append(await _known(name, model, facts))
    return found


async def library_models(account: Account, library: Library) -> list[LibraryModel]:
    settings = account.installation.settings.read()

    async def look_up(name: str) -> LibraryModel:
        options = settings.models.get(name) or ModelOptions()
        try:
            model = await library.find(name, account, os.environ)
            known = await _known(name, model, await library.facts(model, os.environ))
            problem = (await library.inspect(model, os.environ)).unfit
        except Problem as error:
            known, problem = KnownModel(id=name, window=None, max_output=None, vision=None, price=None), error
        return LibraryModel(
            **dict(known),
            model=options.model or name,
            options=options.model_copy(update={"headers": dict.fromkeys(options.headers, "")}),
            removable=name in saved_names(settings),
            problem=problem.words if problem else None,
        )

    return await asyncio.gather(*map(look_up, library_names(library, settings)))
