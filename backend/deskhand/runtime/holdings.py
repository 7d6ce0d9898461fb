"""The conversations that this process holds: taking their leases, driving them, and letting them go."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager

from deskhand.agent.conversations import Conversations
from deskhand.agent.log import Audience, Log
from deskhand.base.logs import as_problem
from deskhand.protocol.events import Event
from deskhand.runtime.bus import Bus
from deskhand.runtime.driver import Driver, StoredCommand
from deskhand.runtime.narration import narrate

# How long to wait for another process to hand over a lease, or to take a command.
PATIENCE_SECONDS = 10


class Tasks(set["asyncio.Task[None]"]):
    def spawn(self, work: Coroutine[None, None, None]) -> None:
        self.add(task := asyncio.create_task(work))
        task.add_done_callback(self.discard)

    async def finish(self, *, cancel: bool = False) -> None:
        for task in self if cancel else ():
            task.cancel()
        await asyncio.gather(*self, return_exceptions=True)


class Holdings:
    """`make_driver` is told whether the run may proceed. `let_go` hears of each driver that has ended."""

    def __init__(
        self,
        bus: Bus,
        types: Mapping[str, type[Event]],
        make_driver: Callable[[Conversations, Log, bool], Driver],
        let_go: Callable[[Driver], None],
    ) -> None:
        self.drivers: dict[str, Driver] = {}
        self.tasks = Tasks()
        self._bus = bus
        self._types = types
        self._make_driver = make_driver
        self._let_go = let_go

    async def command(self, store: Conversations, id: str, command: StoredCommand, *, proceed: bool) -> None:
        """Store it, and return once whoever holds the conversation has written it to the log."""
        await store.add_command(id, command.model_dump_json(), answering=command.request or None)
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.002
        while await store.commands(id) and time.monotonic() < deadline:
            await self.adopt(store, id, proceed=proceed)
            await asyncio.sleep(pause := min(pause * 2, 0.05))

    async def adopt(self, store: Conversations, id: str, *, proceed: bool) -> None:
        """See that someone holds the conversation, and wake them if that is this process."""
        if driver := self.drivers.get(id):
            driver.wake()
        elif log := await self._acquire(store, id):
            self.launch(store, log, proceed=proceed)

    async def _acquire(self, store: Conversations, id: str) -> Log | None:
        def audience(position: int) -> Audience:
            return self._bus.channel(store.account.id, id).hold(position)

        return await store.acquire(id, self._types, audience)

    @asynccontextmanager
    async def lease(self, store: Conversations, id: str) -> AsyncIterator[Log | None]:
        """None if a run is at work. A holder whose run has just ended is waited for."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (log := await self._acquire(store, id)) is None:
            if time.monotonic() > deadline or (await store.get(id)).status == "running":
                break
            if any(request.held and request.conversation == id for request in await store.pending()):
                break
            await asyncio.sleep(0.005)
        try:
            yield log
        except BaseException:
            if log:
                self._bus.channel(store.account.id, id).hold(None)
                await log.release(regardless=True)
            raise

    def launch(self, store: Conversations, log: Log, *, proceed: bool) -> None:
        driver = self.drivers[log.conversation] = self._make_driver(store, log, proceed)
        self.tasks.spawn(self._drive(store, driver))

    async def _drive(self, store: Conversations, driver: Driver) -> None:
        id = driver.log.conversation
        channel = self._bus.channel(store.account.id, id)
        narrate(driver)
        try:
            await driver.drive()
        except Exception as error:
            # The log could not be written, so its followers have to be told directly.
            logging.getLogger(__name__).error("Conversation %s was dropped: %s", id, error)
            channel.fail(as_problem(error, store.account.installation.home))
        finally:
            if self.drivers.get(id) is driver:
                del self.drivers[id]
                channel.hold(None)
                self._let_go(driver)

    async def settle(self) -> None:
        """Wait until the conversations whose runs have ended or parked are let go."""
        while any(driver.is_letting_go for driver in self.drivers.values()):
            await asyncio.sleep(0.001)
