"""Keeping to arXiv's terms: one connection, and one request in three seconds."""

import asyncio

from deskhand.agent.tool import ToolContext
from deskhand.base.problems import Problem
from deskhand.features.web.engines.contract import Hit, Limited, Query
from deskhand.features.web.engines.special import ARXIV
from deskhand.features.web.rests import Rests
from deskhand.features.web.searching import ask

GAP_SECONDS = 3.0
# Asking on after a refusal can prolong it for hours.
LIMITED_SECONDS = 300
SECONDS = 30


class Arxiv:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def search(self, context: ToolContext, query: Query) -> list[Hit]:
        # Its limit is for a computer, whoever asks.
        rests = Rests(context.scope.account.installation.account())
        async with self._turn:
            if (left := rests.left("arxiv")) > GAP_SECONDS + 1:
                raise Problem(
                    f"It is limiting requests; try again in {left:.0f} s.",
                    f"它正在限制请求，请在 {left:.0f} 秒后重试。",
                )
            await asyncio.sleep(left)
            rests.set("arxiv", gap := GAP_SECONDS)
            try:
                return await ask(context.scope, context, ARXIV, query, SECONDS)
            except Limited:
                gap = LIMITED_SECONDS
                raise
            finally:
                rests.set("arxiv", gap)

    async def stop(self, conversation: str) -> None: ...

    async def close(self) -> None: ...
