"""Calling the routes from the CLI's own process, so that a command is written once for both backends."""

from typing import Any

import httpx2
from starlette.types import Receive, Scope, Send

from deskhand.base.account import Account
from deskhand.runtime.runs import Runs
from deskhand.server.api import Api


class InProcess:
    def __init__(self, runs: Runs, account: Account) -> None:
        self._api = Api()
        self._api.state.runs = runs
        self._user = account.id

    async def _as_user(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._api({**scope, "user": self._user}, receive, send)

    async def request(self, method: str, path: str, body: Any) -> tuple[int, bytes]:
        transport = httpx2.ASGITransport(self._as_user, raise_app_exceptions=False)
        async with httpx2.AsyncClient(transport=transport, base_url="http://deskhand") as client:
            response = await client.request(method, path, json=body)
        return response.status_code, response.content
