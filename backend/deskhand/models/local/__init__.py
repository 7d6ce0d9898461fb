"""The models that Deskhand downloads and serves itself."""

from deskhand.base.account import Installation
from deskhand.base.problems import Problem
from deskhand.models.providers import Model, Provider


class LocalServers:
    def __init__(self, installation: Installation) -> None:
        self._installation = installation

    def names(self) -> list[str]:
        """The models that have been downloaded."""
        return []

    def describe(self, name: str) -> Model:
        """The model `local/NAME` with its window, or a Problem if it is not there. Starts nothing."""
        raise Problem(f"There is no local model {name}.", f"没有本地模型 {name}。")

    def is_serving(self, model: Model) -> bool:
        return False

    async def serving(self, model: Model) -> Provider:
        """Where it can be reached now, once its server has been started, or started again."""
        return model.provider

    async def close(self) -> None:
        pass
