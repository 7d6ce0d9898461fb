"""When a provider may be asked. What one run learns of that holds for all."""

import random
import time
from collections import deque

from deskhand.models.failures import ModelFailure
from deskhand.models.providers import Model, Provider

FIRST_WAIT = 0.5
LONGEST_WAIT = 30.0
MINUTE = 60.0
FIRST_REST = 30.0
LONGEST_REST = 600.0


def back_off(retry: int) -> float:
    """The seconds before a retry, counting from 0. Jitter keeps runs that failed together apart."""
    return min(FIRST_WAIT * 2.0**retry, LONGEST_WAIT) * random.uniform(0.75, 1.25)


class Gate:
    """One provider's rate limit: the configured one, and the waits that it asks for."""

    def __init__(self) -> None:
        self._held_until = 0.0
        self._starts: deque[float] = deque()

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    def enter(self, per_minute: float | None) -> float:
        """Counts a request and gives 0, or else gives the seconds until one may start."""
        now = time.monotonic()
        if self._held_until > now:
            return self._held_until - now
        if per_minute:
            # Any minute holds at most the limit, and a short task is not slowed by even spacing.
            burst = max(1, int(per_minute))
            span = MINUTE * burst / per_minute
            while self._starts and self._starts[0] + span <= now:
                self._starts.popleft()
            if len(self._starts) >= burst:
                return self._starts[-burst] + span - now
            self._starts.append(now)
        return 0


class Breaker:
    """Open while it has a `cause`. After a rest, one request finds out whether the model is back."""

    def __init__(self) -> None:
        self.cause: ModelFailure | None = None
        self._rest = 0.0
        self._until = 0.0

    def open(self, cause: ModelFailure) -> None:
        self._rest = self._rest if self.cause else FIRST_REST
        self.cause = cause
        self._until = time.monotonic() + max(self._rest, min(cause.retry_after or 0, LONGEST_REST))

    def close(self) -> None:
        self.cause = None

    def take_probe(self) -> bool:
        now = time.monotonic()
        if now < self._until:
            return False
        self._rest = min(2 * self._rest, LONGEST_REST)
        self._until = now + self._rest
        return True


class Pacing:
    def __init__(self) -> None:
        self._gates: dict[object, Gate] = {}
        self._breakers: dict[object, Breaker] = {}

    def gate(self, provider: Provider) -> Gate:
        key = _account(provider)
        return self._gates.get(key) or self._gates.setdefault(key, Gate())

    def breaker(self, model: Model) -> Breaker:
        key = (_account(model.provider), model.name)
        return self._breakers.get(key) or self._breakers.setdefault(key, Breaker())


def _account(provider: Provider) -> object:
    """Limits belong to a key, so one user's do not hold up another."""
    return provider.id, provider.base_url, provider.key
