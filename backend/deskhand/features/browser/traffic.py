"""All that the browser sends passes the egress proxy, and each page that a tab goes to is judged first."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from deskhand.agent.offers import Scope
from deskhand.features.browser.failure import Error
from deskhand.features.browser.visitor import Visitor, admission
from deskhand.guard.egress.address import destination_of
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
        self._private: set[tuple[str, int]] = set()
        self._sees_parts = False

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
        await self._intercept(session)

    async def _intercept(self, session: CDPSession) -> None:
        pattern = {} if self._sees_parts else {"resourceType": "Document"}
        await session.send("Fetch.enable", {"patterns": [pattern], "handleAuthRequests": True})

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self._proxy.close()

    async def _judge(self, session: CDPSession, event: dict[str, Any]) -> None:
        allowed, request = False, {"requestId": event["requestId"]}
        try:
            if event["resourceType"] == "Document":
                allowed = await self._admits(session, event)
                await self._widen(session)
            else:
                allowed = await self._admits_part(event)
        finally:
            with contextlib.suppress(Error):
                if allowed:
                    await session.send("Fetch.continueRequest", request)
                else:  # unlike other reasons, this one leaves the tab on the page that it had
                    await session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})

    async def _widen(self, session: CDPSession) -> None:
        """With one visitor the proxy knows whose a part is, and no page need wait for us."""
        if self._sees_parts != (len(set(self.visitors.values())) > 1):
            self._sees_parts = not self._sees_parts
            with contextlib.suppress(Error):
                await self._intercept(session)

    async def _admits(self, session: CDPSession, event: dict[str, Any]) -> bool:
        frame, url = event["frameId"], event["request"]["url"]
        if frame not in self.visitors:
            target: dict[str, str] = {}
            with contextlib.suppress(Error):
                target = (await session.send("Target.getTargetInfo", {"targetId": frame}))["targetInfo"]
            if target.get("type") != "page":
                return url.startswith(("http:", "https:")) and await self._admits_part(event)
            frame = target.get("openerId", "")
        return frame in self.visitors and await self.visitors[frame].admits(url)

    async def _admits_part(self, event: dict[str, Any]) -> bool:
        """Keeps one visitor's private addresses from another's pages. The rest is left to the proxy."""
        request, visitors = event["request"], set(self.visitors.values())
        if len(visitors) < 2 or not (wanted := self._private_end(request["url"])):
            return True
        if owner := self.visitors.get(event.get("frameId", "")):
            visitors = {owner}
        elif referrer := self._private_end(request["headers"].get("Referer", "")):
            # A frame or a worker does not name its tab, so it may be that of anyone who can have its page.
            visitors = {visitor for visitor in visitors if await visitor.permits(referrer)} or visitors
        if all([await visitor.permits(wanted) for visitor in visitors]):
            return True
        if len(visitors) == 1:
            _tell(visitors.pop(), wanted)
        return False

    def _private_end(self, url: str) -> Destination | None:
        try:
            named = destination_of(url)
        except ValueError:
            return None
        is_private = named.private or (named.host, named.port) in self._private
        return replace(named, private=True) if is_private else None

    async def _permitted(self, destination: Destination) -> bool:
        """A connection does not say which tab it is for."""
        for visitor in set(self.visitors.values()):
            if await visitor.permits(destination):
                return True
        return False

    async def _never(self, destinations: Sequence[Destination]) -> bool:
        return False

    async def _note(self, destination: Destination, allowed: bool) -> None:
        if allowed and destination.private:
            self._private.add((destination.host, destination.port))
        if not allowed and len(visitors := set(self.visitors.values())) == 1:
            _tell(visitors.pop(), destination)


def _tell(visitor: Visitor, refused: Destination) -> None:
    visitor.refusals[f"Parts of the page from {refused.name} were refused."] = None
