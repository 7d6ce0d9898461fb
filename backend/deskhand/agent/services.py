"""What tools keep between calls, such as background jobs."""

from typing import Protocol, TypeVar, cast


class Service(Protocol):
    async def stop(self, conversation: str) -> None:
        """The user pressed Stop in this conversation."""

    async def close(self) -> None:
        """The process is about to exit."""


S = TypeVar("S", bound=Service)


class Services:
    """Each service is made on first use."""

    def __init__(self) -> None:
        self._made: dict[type[Service], Service] = {}

    def get(self, kind: type[S]) -> S:
        if kind not in self._made:
            self._made[kind] = kind()
        return cast(S, self._made[kind])

    async def stop(self, conversation: str) -> None:
        for service in list(self._made.values()):
            await service.stop(conversation)

    async def close(self) -> None:
        for service in list(self._made.values()):
            await service.close()
