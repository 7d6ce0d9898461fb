"""A backend inside the command's own process, for when none is serving. It loads no web server."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, aclosing, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskhand.agent.conversations import Conversations
from deskhand.app import running
from deskhand.base.account import Account
from deskhand.base.database import Unreadable
from deskhand.base.home import Home
from deskhand.cli.remote import refused
from deskhand.protocol.requests import Answer
from deskhand.protocol.resources import ResumeRequest, RunRequest
from deskhand.runtime.backups.opening import refuse_newer_checkpoints
from deskhand.runtime.runs import Runs

if TYPE_CHECKING:
    from deskhand.server.in_process import InProcess

Json = dict[str, Any]
PAGE = 1000


class Local:
    """Runs make progress only while one of these methods is being called."""

    def __init__(self, runner: asyncio.Runner, home: Home) -> None:
        self.wait = runner.run
        self._home = home
        self._stack = AsyncExitStack()
        refuse_newer_checkpoints(home.path)
        self._runs: Runs | Unreadable
        try:
            self._runs = self.wait(self._stack.enter_async_context(running(home, serving=False)))
        except Unreadable as problem:
            self._runs = problem

    @property
    def runs(self) -> Runs:
        """A database that cannot be opened refuses everything but `restore`."""
        if isinstance(self._runs, Unreadable):
            raise self._runs
        return self._runs

    @cached_property
    def account(self) -> Account:
        return self.runs.installation.account()

    @cached_property
    def _store(self) -> Conversations:
        return Conversations(self.account)

    def close(self) -> None:
        self.wait(self._stack.aclose())

    def restore(self, source: str, passphrase: str | None) -> Json:
        """Closes this backend for good."""
        from deskhand.runtime.backups.restoring import Restore

        self.close()
        with closing(Restore(self._home)) as restore:
            restored = restore.prepare(Path(source), passphrase)
            restore.apply()
        return restored.model_dump()

    def start(self, request: Json) -> Json:
        return self.wait(self.runs.start(self.account, RunRequest(**request))).model_dump()

    def resume(self, conversation: str, request: Json) -> Json:
        return self.wait(self.runs.resume(self.account, conversation, ResumeRequest(**request))).model_dump()

    def stop(self, conversation: str) -> None:
        self.wait(self.runs.stop(self.account, conversation))
        self.wait(self.runs.holdings.settle())

    def is_driven_here(self, conversation: str) -> bool:
        return conversation in self.runs.holdings.drivers

    def answer(self, request: str, answer: Json, *, proceed: bool) -> Json:
        return self.wait(
            self.runs.answer(self.account, request, Answer(**answer), proceed=proceed)
        ).model_dump()

    def conversations(self) -> list[Json]:
        return [conversation.model_dump() for conversation in self.wait(self._store.newest_first())]

    def pending(self) -> list[Json]:
        return [request.model_dump() for request in self.wait(self._store.pending())]

    def events(self, conversation: str, after: int) -> list[Json]:
        return [
            json.loads(payload) for _, payload in self.wait(self._store.events(conversation, after, PAGE))
        ]

    @cached_property
    def _routes(self) -> "InProcess":
        from deskhand.server.in_process import InProcess

        return InProcess(self.runs, self.account)

    def fetch(self, method: str, path: str, body: Json | None = None) -> bytes:
        status, content = self.wait(self._routes.request(method, f"/api{path}", body))
        if status >= 400:
            raise refused(status, content)
        return content

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        return json.loads(self.fetch(method, path, body) or "null")

    def follow(self, conversation: str, after: int, take: Callable[[str], bool]) -> None:
        async def follow() -> None:
            async with aclosing(self.runs.bus.follow(self._store, conversation, after)) as batches:
                async for batch in batches:
                    if any(take(payload) for _, payload in batch):
                        break
            await self.runs.holdings.settle()

        self.wait(follow())


@contextmanager
def open_local(home: Home) -> Iterator[Local]:
    with asyncio.Runner() as runner, closing(Local(runner, home)) as local:
        yield local
