"""The models that one run may use. All but the main one are looked up only when they are needed."""

import logging
from collections.abc import Mapping

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.models.failures import ModelFailure
from deskhand.models.library import Library
from deskhand.models.prices import cost_of
from deskhand.models.providers import Model
from deskhand.protocol.messages import Usage


class Roles:
    def __init__(
        self, library: Library, account: Account, environment: Mapping[str, str], main: Model
    ) -> None:
        self.connections = library.connections
        self.main = main
        self._library = library
        self._account = account
        self._environment = environment
        self._settings = account.installation.settings

    async def _find(self, name: str) -> Model:
        model = await self._library.find(name, self._account, self._environment)
        return await self._library.inspect(model, self._environment)

    async def _usable(self, name: str) -> Model | None:
        try:
            return await self._find(name)
        except Problem as problem:
            logging.getLogger(__name__).warning("Passing over %s: %s", name, problem.en)
            return None

    async def fast(self) -> Model:
        name = self._settings.read().roles.fast or self._library.fast_beside(self.main)
        return (await self._usable(name) if name else None) or self.main

    async def vision(self) -> Model | None:
        name = self._settings.read().roles.vision
        model = await self._find(name) if name else None
        return model if model and model.vision is not False else None

    async def fallbacks(self) -> list[Model]:
        return [
            model
            for name in self._settings.read().roles.fallbacks
            if (model := await self._usable(name)) and not model.unfit
        ]

    def learn(self, failure: ModelFailure, *, window: int | None = None, vision: bool | None = None) -> None:
        model = self._library.learn(failure.model, window=window, vision=vision)
        if model.choice == self.main.choice:
            self.main = model

    async def cost(self, model: Model, usage: Usage) -> float | None:
        return await cost_of(model, usage, self._settings.read().budget.yuan_per_dollar)
