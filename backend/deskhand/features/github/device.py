"""Signing in with a code that the user enters on GitHub."""

import asyncio
import contextlib
import time

import httpx2

from deskhand.agent.offers import Scope
from deskhand.base.logs import as_problem
from deskhand.base.problems import Problem
from deskhand.features.github.api import HEADERS, Json
from deskhand.features.github.site import Site, Token
from deskhand.features.github.wire import Wires, decoded, exchange
from deskhand.protocol.github import DeviceSignIn

SCOPES = "repo read:org read:project"
SLOWER = 5
EXPIRED = "The code has expired; start the sign-in again.", "验证码已过期，请重新登录。"
FAULTS = {
    "expired_token": EXPIRED,
    "access_denied": (
        "The sign-in was declined on GitHub; start it again.",
        "已在 GitHub 上拒绝登录，请重新开始。",
    ),
    "device_flow_disabled": (
        "That OAuth app has the device flow switched off; enable it in the app's settings on GitHub.",
        "该 OAuth 应用未启用设备登录，请在 GitHub 的应用设置中启用 Device Flow。",
    ),
}


def _fault(answer: Json) -> Problem:
    error = str(answer.get("error"))[:100]
    other = (
        f"GitHub refused the sign-in ({error}); check the OAuth app's client id.",
        f"GitHub 拒绝了登录（{error}），请检查 OAuth 应用的客户端 ID。",
    )
    return Problem(*FAULTS.get(error, other))


async def _post(scope: Scope, site: Site, path: str, body: Json) -> Json:
    client = await scope.services.get(Wires).client(site.url, scope)
    headers = HEADERS | {"Accept": "application/json"}
    answer = decoded(await exchange(client, "POST", httpx2.URL(site.url + path), headers, body))
    return answer if isinstance(answer, dict) else {}


async def _token(scope: Scope, site: Site, client_id: str, begun: Json) -> Token:
    interval, deadline = begun.get("interval", SLOWER), time.monotonic() + begun.get("expires_in", 900)
    grant = "urn:ietf:params:oauth:grant-type:device_code"
    body = {"client_id": client_id, "device_code": begun["device_code"], "grant_type": grant}
    while time.monotonic() < deadline:
        await asyncio.sleep(interval)
        try:
            answer = await _post(scope, site, "/login/oauth/access_token", body)
        except Problem:  # the code outlasts a lapse of the network
            continue
        if token := answer.get("access_token"):
            return Token.checked(token)
        if answer.get("error") == "slow_down":
            interval = answer.get("interval", interval + SLOWER)
        elif answer.get("error") not in ("authorization_pending", None):
            raise _fault(answer)
    raise Problem(*EXPIRED)


class DeviceSignIns:
    """At most one a user. It goes on while no client is looking."""

    def __init__(self) -> None:
        self.shown: dict[str, DeviceSignIn] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def begin(self, scope: Scope) -> DeviceSignIn:
        site, user = Site.of(scope.account), scope.account.id
        if not (client_id := scope.account.installation.settings.read().github.client_id):
            raise Problem(
                "Signing in with a code needs an OAuth app, and Deskhand comes with none; "
                "use a token, or set github.client_id to your own app's.",
                "用验证码登录需要 OAuth 应用，而 Deskhand 没有自带；"
                "请使用令牌，或将 github.client_id 设为你的应用的 ID。",
            )
        begun = await _post(scope, site, "/login/device/code", {"client_id": client_id, "scope": SCOPES})
        if not {"device_code", "user_code"} <= begun.keys():
            raise _fault(begun)
        self.cancel(user)
        self.shown[user] = DeviceSignIn(code=begun["user_code"], url=f"{site.url}/login/device")
        self._tasks[user] = asyncio.create_task(self._finish(scope, site, client_id, begun))
        return self.shown[user]

    async def _finish(self, scope: Scope, site: Site, client_id: str, begun: Json) -> None:
        account = scope.account
        try:
            await account.set_secret(site.secret, (await _token(scope, site, client_id, begun)).value)
            del self.shown[account.id]
        except Exception as error:
            self.shown[account.id].problem = as_problem(error, account.installation.home).words

    async def wait(self, user: str, seconds: float) -> None:
        if task := self._tasks.get(user):
            await asyncio.wait([task], timeout=seconds)

    def cancel(self, user: str) -> None:
        self.shown.pop(user, None)
        if task := self._tasks.pop(user, None):
            task.cancel()

    async def stop(self, conversation: str) -> None: ...

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task
