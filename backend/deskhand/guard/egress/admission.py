"""Which destinations one command or call is let onto, asking the user while it waits."""

import asyncio
import logging
from collections.abc import Mapping

from deskhand.guard.egress.indexes import Indexes
from deskhand.guard.egress.route import Route
from deskhand.guard.reach import Destination, Gate, Reach

GATHER_SECONDS = 0.15
INDEXES_AT_MOST = 4
# A command that invents host names must not fill the log or the Inbox.
REFUSALS_AT_MOST = 50

log = logging.getLogger(__name__)


class Admission:
    def __init__(
        self,
        reach: Gate | Reach,
        environment: Mapping[str, str],
        indexes: Indexes | None = None,
        *,
        fake_ip: bool = False,
    ) -> None:
        self._fake_ip = fake_ip
        self.refused: list[Destination] = []
        self._reach = reach
        self._environment = environment
        self._indexes = indexes
        self._routes: dict[Destination, Route] = {}
        self._answers: dict[str, asyncio.Future[bool]] = {}
        self._waiting: list[Destination] = []
        self._asking: asyncio.Task[None] | None = None
        self._noted: set[tuple[str, bool]] = set()

    async def admit(self, named: Destination, *, secure: bool) -> Route | None:
        if not await self._allows(named):
            await self._note(named, allowed=False)
            return None
        route = await Route.find(named, self._environment, secure=secure, fake_ip=self._fake_ip)
        allowed = route.destination == named or await self._allows(route.destination)
        await self._note(route.destination, allowed=allowed)
        if allowed:
            self._routes[route.destination] = route
        return route if allowed else None

    async def close(self) -> None:
        if self._asking:
            self._asking.cancel()
            await asyncio.wait([self._asking])
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(False)

    async def _note(self, destination: Destination, *, allowed: bool) -> None:
        if (destination.name, allowed) in self._noted or (
            not allowed and len(self.refused) >= REFUSALS_AT_MOST
        ):
            return
        self._noted.add((destination.name, allowed))
        if not allowed:
            self.refused.append(destination)
        await self._reach.note(destination, allowed)

    async def _allows(self, destination: Destination) -> bool:
        if (known := await self._reach.permitted(destination)) is not None:
            return known
        if destination.name not in self._answers and await self._serves_an_index(destination):
            return True
        if destination.name not in self._answers:
            if len(self.refused) + len(self._waiting) >= REFUSALS_AT_MOST:
                return False
            self._answers[destination.name] = asyncio.get_running_loop().create_future()
            self._waiting.append(destination)
            if self._asking is None or self._asking.done():
                self._asking = asyncio.create_task(self._ask())
        return await asyncio.shield(self._answers[destination.name])

    async def _serves_an_index(self, wanted: Destination) -> bool:
        if (indexes := self._indexes) is None or wanted.private:
            return False

        async def linked() -> bool:
            for index in indexes.linking_to(wanted.host):
                if index in self._routes or await self._reach.permitted(index):
                    return True
            return False

        if await linked():
            return True
        recent = list(self._routes.values())[-INDEXES_AT_MOST:]
        await asyncio.gather(*(indexes.study(route, self._environment) for route in recent))
        return await linked()

    async def _ask(self) -> None:
        while self._waiting:
            await asyncio.sleep(GATHER_SECONDS)
            batch, self._waiting = self._waiting, []
            try:
                # The answer to the card before may have settled some of these.
                known = [await self._reach.permitted(destination) for destination in batch]
                unsettled = [d for d, verdict in zip(batch, known, strict=True) if verdict is None]
                approved = bool(unsettled) and await self._reach.ask(unsettled)
            except Exception:
                log.exception("Could not ask about a command's destinations")
                known, approved = [None] * len(batch), False
            for destination, verdict in zip(batch, known, strict=True):
                self._answers[destination.name].set_result(approved if verdict is None else verdict)
