"""The downloads under way. They belong to the backend, so closing a page stops none."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from deskhand.base.downloads import Progress
from deskhand.base.logs import as_problem
from deskhand.base.problems import Conflict, Problem
from deskhand.features.local_model.offers import PROGRAM
from deskhand.features.local_model.stock import Stock
from deskhand.models.local.program import find_program


@dataclass
class Pull:
    """`subject` turns to llama.cpp when a model is in place and has nothing to run on."""

    source: str
    subject: str
    progress: Progress = field(default_factory=Progress)
    problem: Problem | None = None
    task: "asyncio.Task[None]" = field(init=False)


class Pulls:
    """Keeps each name's last pull, for the sake of its problem."""

    def __init__(self) -> None:
        self.last: dict[str, Pull] = {}

    def start(self, stock: Stock, name: str, source: str, environment: Mapping[str, str]) -> None:
        if (pull := self.last.get(name)) and not pull.task.done():
            if pull.source != source:
                raise Conflict(
                    f"{name} is being fetched from elsewhere; pause that first.",
                    f"正在从别处获取 {name}，请先暂停。",
                )
            return
        self.last[name] = pull = Pull(source, name)
        pull.task = asyncio.create_task(self._carry_out(pull, stock, name, environment))

    async def _carry_out(self, pull: Pull, stock: Stock, name: str, environment: Mapping[str, str]) -> None:
        try:
            if name == PROGRAM:
                await stock.add_program(pull.source, environment, pull.progress)
            else:
                await stock.add_model(name, pull.source, environment, pull.progress)
                if find_program(stock.installation) is None:
                    pull.subject = PROGRAM
                    await stock.add_program("", environment, pull.progress)
            for other in self.last.values():
                if other.subject == PROGRAM:
                    other.problem = None
            if names := stock.servers.names():
                stock.adopt(name if name in names else names[0], environment)
        except Exception as error:
            pull.problem = as_problem(error, stock.installation.home)

    async def wait(self, name: str, seconds: float) -> None:
        if pull := self.last.get(name):
            await asyncio.wait([pull.task], timeout=seconds)

    async def pause(self, name: str) -> None:
        if pull := self.last.get(name):
            pull.task.cancel()
            await asyncio.wait([pull.task])

    async def stop(self, conversation: str) -> None:
        """No download belongs to a conversation."""

    async def close(self) -> None:
        for name in list(self.last):
            await self.pause(name)
