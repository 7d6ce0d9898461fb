"""On whose authority pages are loaded: a call's while it runs, and afterwards only what needs no asking."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from deskhand.agent.offers import Scope
from deskhand.agent.tool import ToolContext
from deskhand.guard.egress.address import destination_of
from deskhand.guard.egress.admission import Admission
from deskhand.guard.reach import Destination, Gate


def admission(gate: Gate, scope: Scope) -> Admission:
    fake_ip = scope.account.installation.settings.read().sandbox.fake_ip_dns
    return Admission(gate, scope.environment, fake_ip=fake_ip)


class Visitor:
    """`refusals` gathers, for the model, why pages or their parts were not loaded."""

    def __init__(self) -> None:
        self.refusals: dict[str, None] = {}
        self.asking = 0
        self._answered = asyncio.Event()
        self._answered.set()
        self._gate: Gate | None = None
        self._admission: Admission | None = None

    @asynccontextmanager
    async def during(self, context: ToolContext, *, known: bool = True) -> AsyncIterator[None]:
        """Where a page leads is as well `known` as the address that the call began with."""
        self._gate = context.visiting(True)
        self._admission = opened = admission(context.visiting(known), context.scope)
        try:
            yield
            await self._answered.wait()  # or the call would leave its request behind
        finally:
            self._admission = None
            await opened.close()

    async def permits(self, destination: Destination) -> bool:
        """Before any call, only the user can have opened a page."""
        return bool(await self._gate.permitted(destination)) if self._gate else not destination.private

    async def admits(self, url: str) -> bool:
        """Whether a tab may go there, which may wait for the user's answer."""
        try:
            named = destination_of(url)
        except ValueError as error:
            self.refusals[f"A page was not opened: {error}."] = None
            return False
        if self._admission is None:
            allowed = await self.permits(named)
        else:
            self.asking += 1
            self._answered.clear()
            try:
                allowed = bool(await self._admission.admit(named, secure=url.startswith("https:")))
            finally:
                self.asking -= 1
                if not self.asking:
                    self._answered.set()
        if not allowed:
            self.refusals[f"Refused: {named.name} is not allowed, so its page was not opened."] = None
        return allowed
