"""Time limits that stand still while the user is being asked."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from deskhand.features.browser.visitor import Visitor

T = TypeVar("T")
TICK_SECONDS = 0.25


async def within(seconds: float, visitor: Visitor, work: Awaitable[T]) -> T:
    """Raises TimeoutError."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=TICK_SECONDS))[0]:
            seconds -= 0 if visitor.asking else TICK_SECONDS
            if seconds <= 0:
                raise TimeoutError
        return task.result()
    finally:
        task.cancel()
