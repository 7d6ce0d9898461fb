"""All that the browser sends passes the egress proxy, and each page that a tab goes to is judged first."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from deskhand.agent.offers import Scope
from deskhand.features.browser.failure import Error
from deskhand.features.browser.visitor import Visitor, admission
from deskhand.guard.egress.proxy import Proxy
from deskhand.guard.reach import Destination, Gate

if TYPE_CHECKING:
    from playwright.async_api import CDPSession


class Traffic:
    """`visitors` are by the target id of their tabs."""

    def __init__(self, scope: Scope) -> None:
        self.visitors: dict[str, Visitor] = {}
        self._proxy = Proxy(admission(Gate(self._permitted, self._never, self._note), scope))
        self._tasks: set[asyncio.Task[None]] = set()
        self._challenged = ""

    async def flags(self) -> list[str]:
        return [
            f"--proxy-server=http://127.0.0.1:{await self._proxy.serve_loopback()}",
            "--proxy-bypass-list=<-loopback>",
            # A look-up would tell a name to whoever runs its domain before the proxy has judged it.
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--disable-quic",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        ]

    async def watch(self, session: CDPSession) -> None:
        """Playwright's own routing misses redirects, and turns the cache off."""

        def paused(event: dict[str, Any]) -> None:
            self._tasks.add(task := asyncio.create_task(self._judge(session, event)))
            task.add_done_callback(self._tasks.discard)

        async def challenged(event: dict[str, Any]) -> None:
            answer = {"response": "CancelAuth"}
            if event["authChallenge"].get("source") == "Proxy" and event["requestId"] != self._challenged:
                self._challenged = event["requestId"]
                username, _, password = self._proxy.credential.partition(":")
                answer = {"response": "ProvideCredentials", "username": username, "password": password}
            with contextlib.suppress(Error):
                reply = {"requestId": event["requestId"], "authChallengeResponse": answer}
                await session.send("Fetch.continueWithAuth", reply)

        session.on("Fetch.requestPaused", paused)
        session.on("Fetch.authRequired", challenged)
        documents = {"patterns": [{"resourceType": "Document"}], "handleAuthRequests": True}
        await session.send("Fetch.enable", documents)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._proxy.close()

    async def _judge(self, session: CDPSession, event: dict[str, Any]) -> None:
        allowed, request = False, {"requestId": event["requestId"]}
        try:
            allowed = await self._admits(session, event["frameId"], event["request"]["url"])
        finally:
            with contextlib.suppress(Error):
                if allowed:
                    await session.send("Fetch.continueRequest", request)
                else:  # unlike other reasons, this one leaves the tab on the page that it had
                    await session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})

    async def _admits(self, session: CDPSession, frame: str, url: str) -> bool:
        if frame not in self.visitors:
            target: dict[str, str] = {}
            with contextlib.suppress(Error):
                target = (await session.send("Target.getTargetInfo", {"targetId": frame}))["targetInfo"]
            if target.get("type") != "page":
                return url.startswith(("http:", "https:"))  # a frame is a part of its page, left to the proxy
            frame = target.get("openerId", "")
        return frame in self.visitors and await self.visitors[frame].admits(url)

    async def _permitted(self, destination: Destination) -> bool:
        """A connection does not say which tab it is for."""
        for visitor in set(self.visitors.values()):
            if await visitor.permits(destination):
                return True
        return False

    async def _never(self, destinations: Sequence[Destination]) -> bool:
        return False

    async def _note(self, destination: Destination, allowed: bool) -> None:
        if not allowed and len(visitors := set(self.visitors.values())) == 1:
            visitors.pop().refusals[f"Parts of the page from {destination.name} were refused."] = None
