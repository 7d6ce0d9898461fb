"""Noticing that a request has gone quiet: first telling of it, and then giving it up."""

import asyncio
import re
from collections.abc import Callable
from contextvars import ContextVar

from deskhand.models.providers import Model

NOTICE_SECONDS = 30.0
USUAL_SECONDS = 300.0
THINKING_SECONDS = 900.0
LOCAL_SECONDS = 1800.0
# Comments, pings and empty events show that a gateway is alive, and say nothing of the model behind it.
KEEP_ALIVE = re.compile(
    rb'(?:\s++|data: ?\r?\n|(?::|event: ?(?:ping|keepalive)|data: ?\{"type": ?"(?:ping|keepalive)")[^\n]*+)*+'
)

# Told the seconds that a request of this task has been silent, and those that it has left.
on_silence: ContextVar[Callable[[float, float], None] | None] = ContextVar("on_silence", default=None)


def longest_silence(model: Model) -> float:
    """Hidden reasoning, and a long prompt on a laptop, take minutes with nothing to show."""
    provider = model.provider
    if model.options.timeout:
        return model.options.timeout
    if provider.managed or provider.is_loopback or provider.format == "ollama":
        return LOCAL_SECONDS
    if provider.format == "responses" or model.options.reasoning in ("high", "max"):
        return THINKING_SECONDS
    return USUAL_SECONDS


class Watch:
    """Ends `deadline` after `limit` seconds without progress. A chunk costs it only a look at the clock."""

    def __init__(self, limit: float, deadline: asyncio.Timeout) -> None:
        self._limit = limit
        self._deadline = deadline
        self._tell = on_silence.get()
        self._loop = asyncio.get_running_loop()
        self._heard = self._loop.time()
        self._told_of = 0.0
        self._timer = self._loop.call_later(min(limit, NOTICE_SECONDS), self._check)

    def hear(self, chunk: bytes) -> None:
        if not KEEP_ALIVE.fullmatch(chunk):
            self._heard = self._loop.time()

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        silent = self._loop.time() - self._heard
        if silent >= self._limit:
            self._deadline.reschedule(0)
            return
        if silent >= NOTICE_SECONDS and self._told_of != self._heard and self._tell:
            self._told_of = self._heard
            self._tell(silent, self._limit - silent)
        until_notice = NOTICE_SECONDS - silent if silent < NOTICE_SECONDS else NOTICE_SECONDS
        self._timer = self._loop.call_later(min(self._limit - silent, until_notice), self._check)
