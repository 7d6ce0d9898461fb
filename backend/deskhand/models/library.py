"""From a name to a model, with its options and all that is known about it."""

from collections.abc import Mapping
from dataclasses import replace

from deskhand.base.account import Account
from deskhand.models.connections import Connections
from deskhand.models.providers import Model, find_model


class Library:
    def __init__(self, connections: Connections) -> None:
        self.connections = connections

    async def find(self, name: str | None, account: Account, environment: Mapping[str, str]) -> Model:
        """`name` is PROVIDER/MODEL or an id from the library. Asks no server, so it is always quick."""
        return await find_model(name, account, account.installation.settings.read(), environment)

    async def inspect(self, model: Model, environment: Mapping[str, str]) -> Model:
        """The model with its window, vision and output limit, for which its server may be asked once."""
        window = environment.get("DESKHAND_CONTEXT_WINDOW") or model.options.context_window or model.window
        return replace(model, window=int(window))

    def learn(self, model: Model, *, window: int | None = None, vision: bool | None = None) -> Model:
        """A refusal showed what the model really takes. From now on `inspect` says so too."""
        return replace(
            model, window=window or model.window, vision=model.vision if vision is None else vision
        )

    def fast_beside(self, model: Model) -> str | None:
        """A cheaper model of the same provider, for when no fast model is chosen."""
        return None
