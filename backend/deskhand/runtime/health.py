"""A feature that fails reports its state, and stops nothing else."""

import asyncio
from typing import TYPE_CHECKING

from deskhand.base.logs import as_problem
from deskhand.base.problems import Problem
from deskhand.runtime.feature import Feature

if TYPE_CHECKING:
    from deskhand.runtime.runs import Runs

RESTART_SECONDS = 30


class Health:
    def __init__(self) -> None:
        self.problems: dict[str, Problem] = {}

    async def keep_running(self, feature: Feature, runs: "Runs") -> None:
        while feature.background:
            try:
                return await feature.background(runs)
            except Exception as error:
                self.problems[feature.name] = as_problem(error, runs.installation.home)
            await asyncio.sleep(RESTART_SECONDS)
            del self.problems[feature.name]
        return None
