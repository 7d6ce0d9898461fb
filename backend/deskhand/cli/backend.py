"""What the commands need of a backend, whether it is serving elsewhere or lives in this process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from deskhand.base.home import Home
from deskhand.cli.remote import Remote

Json = dict[str, Any]


class Backend(Protocol):
    def start(self, request: Json) -> Json: ...

    def resume(self, conversation: str, request: Json) -> Json: ...

    def stop(self, conversation: str) -> None: ...

    def is_driven_here(self, conversation: str) -> bool:
        """Whether its running calls end with this process."""

    def answer(self, request: str, answer: Json, *, proceed: bool) -> Json: ...

    def conversations(self) -> list[Json]: ...

    def pending(self) -> list[Json]: ...

    def events(self, conversation: str, after: int) -> list[Json]: ...

    def fetch(self, method: str, path: str, body: Json | None = None) -> bytes:
        """Any route under /api. Without a backend that is serving, this loads the web framework."""

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        """The same, read as JSON."""

    def follow(self, conversation: str, after: int, take: Callable[[str], bool]) -> None:
        """Hands over each event and delta as JSON, until `take` returns True."""


@contextmanager
def connect(home: Home) -> Iterator[Backend]:
    if remote := Remote.find(home):
        yield remote
        return
    from deskhand.cli.local import open_local

    with open_local(home) as local:
        yield local
