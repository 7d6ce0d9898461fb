"""The one retry layer: waiting, asking again, and moving down the fallback chain."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from deskhand.base.problems import Problem
from deskhand.models import delays, failures
from deskhand.models.client import ModelClient
from deskhand.models.connections import Connections
from deskhand.models.failures import LONGEST_RETRY_AFTER, ModelFailure
from deskhand.models.history import History
from deskhand.models.pacing import back_off
from deskhand.models.providers import Model
from deskhand.models.silence import on_silence
from deskhand.protocol.events import AssistantMessage, ModelDelayed, Stream

Fallbacks = Callable[[], Awaitable[Sequence[Model]]]

RETRIES = 6
RETRIES_BEFORE_A_FALLBACK = 3
NOTICEABLE_SECONDS = 0.1
# The caller can change the request to cure these.
CURABLE = ("overflow", "images", "length")


class Listener(Protocol):
    def add(self, stream: Stream, text: str) -> None:
        """More of the reply."""

    async def failed(self, failure: ModelFailure) -> None:
        """Told of every attempt that fails, the last one too. What it streamed is no answer."""

    async def delayed(self, delay: ModelDelayed) -> None:
        """Told before each wait, before each move to a fallback, and of a long silence in an attempt."""

    async def ready(self, model: Model) -> None:
        """Told just before each attempt. It may raise, to take the question back."""


@dataclass
class _Question:
    model: Model
    fallbacks: Fallbacks
    listener: Listener
    used_ids: Container[str]
    patient: bool
    _others: list[Model] | None = None

    async def others(self) -> list[Model]:
        """Looked up only once they matter, since that reads settings and keys."""
        if self._others is None:
            try:
                found = await self.fallbacks()
            except Problem:
                found = []
            self._others = [other for other in dict.fromkeys(found) if other != self.model]
        return self._others


class Asker:
    """Serves one history, for as long as that only grows."""

    def __init__(self, connections: Connections, history: History) -> None:
        self.history = history
        self._connections = connections
        self._pacing = connections.pacing
        self._clients: dict[Model, ModelClient] = {}
        # The fallback that the listener knows to be answering, so that a long outage is one notice.
        self._stand_in: Model | None = None

    async def reply(
        self,
        model: Model,
        fallbacks: Fallbacks,
        listener: Listener,
        used_ids: Container[str] = (),
        *,
        patient: bool = True,
    ) -> tuple[AssistantMessage, Model]:
        """A whole reply and the model that gave it, or a ModelFailure.

        Unless `patient`, each model gets one attempt and nothing is waited for.
        """
        question = _Question(model, fallbacks, listener, used_ids, patient)
        breaker = self._pacing.breaker(model)
        down = breaker.cause if breaker.cause and await question.others() else None
        if down and not breaker.take_probe():
            # What failed a while ago is no final answer: with no fallback working, it is asked after all.
            return await self._fall_back(question, down) or await self._ask(question, model, retry=False)
        try:
            return await self._ask(question, model, retry=not down)
        except ModelFailure as failure:
            if failure.kind in ("transient", "refused") and (
                answer := await self._fall_back(question, failure)
            ):
                return answer
            raise

    async def _fall_back(
        self, question: _Question, cause: ModelFailure
    ) -> tuple[AssistantMessage, Model] | None:
        def is_down(model: Model) -> bool:
            return self._pacing.breaker(model).cause is not None

        known = self._stand_in
        for other in sorted(await question.others(), key=lambda other: (other != known, is_down(other))):
            if other != known:
                await question.listener.delayed(delays.falling_back(cause, other))
            self._stand_in = other
            try:
                return await self._ask(question, other, retry=not is_down(other))
            except ModelFailure as failure:
                if failure.kind in CURABLE:
                    raise
                cause, self._stand_in = failure, None
        return None

    async def _ask(self, question: _Question, model: Model, *, retry: bool) -> tuple[AssistantMessage, Model]:
        """Asks one model until it answers or has had its retries."""
        gate, breaker = self._pacing.gate(model.provider), self._pacing.breaker(model)
        for done in count():
            while wait := gate.enter(model.provider.requests_per_minute):
                if not question.patient:
                    raise failures.held_back(model)
                if wait >= NOTICEABLE_SECONDS:
                    await question.listener.delayed(delays.rate_limited(model, wait))
                await asyncio.sleep(wait)
            await question.listener.ready(model)
            try:
                message = await self._attempt(question, model)
                break
            except ModelFailure as failure:
                await question.listener.failed(failure)
                retries = await _retries(question, failure) if retry and question.patient else 0
                if done >= retries:
                    if question.patient and (failure.kind == "transient" or failure.status == 404):
                        breaker.open(failure)
                    raise
                wait = back_off(done) if failure.retry_after is None else failure.retry_after
                if failure.status == 429:
                    gate.hold(wait)
                await question.listener.delayed(delays.retrying(failure, wait, done + 1, retries))
            await asyncio.sleep(wait)
        breaker.close()
        if model is question.model:
            self._stand_in = None
        return message, model

    async def _attempt(self, question: _Question, model: Model) -> AssistantMessage:
        if (client := self._clients.get(model)) is None:
            client = self._clients[model] = ModelClient(model, self._connections, self.history)
        listener = question.listener
        notices: list[asyncio.Task[None]] = []

        def tell(seconds: float, left: float) -> None:
            notices.append(asyncio.create_task(listener.delayed(delays.silent(model, seconds, left))))

        token = on_silence.set(tell)
        try:
            return await client.reply(listener.add, question.used_ids)
        finally:
            on_silence.reset(token)
            for notice in notices:  # so that none is logged after the reply
                await notice


async def _retries(question: _Question, failure: ModelFailure) -> int:
    if (
        failure.kind != "transient"
        or failure.retries == 0
        or (failure.retry_after or 0) > LONGEST_RETRY_AFTER
    ):
        return 0
    if failure.model.options.retries is not None:
        return failure.model.options.retries
    usual = RETRIES if failure.retries is None else failure.retries
    others = await question.others()
    return min(usual, RETRIES_BEFORE_A_FALLBACK) if others and failure.model != others[-1] else usual
