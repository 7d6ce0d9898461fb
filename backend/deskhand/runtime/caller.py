"""What a route knows about the backend and about whoever is calling."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from deskhand.agent.conversations import Conversations
from deskhand.guard.guard import Guard
from deskhand.runtime.runs import Runs


class _Caller:
    def __init__(self, connection: HTTPConnection) -> None:
        self.runs: Runs = connection.app.state.runs
        self.account = self.runs.installation.account(connection.scope["user"])
        self.conversations = Conversations(self.account)
        self.guard: Guard = self.runs.guard(self.account)


async def _caller(connection: HTTPConnection) -> _Caller:
    return _Caller(connection)


Caller = Annotated[_Caller, Depends(_caller)]
