"""The few events from which the end of a long conversation can be drawn at once."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import islice, pairwise
from typing import Any, Literal

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, func, select

from deskhand.agent.rewinding import hidden
from deskhand.base.tables import events, open_requests
from deskhand.protocol.shape import Shape

# Each is more than a screenful: of steps, and of messages with their steps folded.
RECENT_EVENTS = 160
EARLIER_LANDMARKS = 80
AFTER_AN_ANSWER = ("run_ended", "user_message", "nudge")
LANDMARKS = (*AFTER_AN_ANSWER, "run_started", "run_resumed", "rewound", "notice", "receipt", "files_restored")
TAKE_FROM_THE_QUEUE = ("user_message", "message_withdrawn")
STILL_IN_FORCE = ("run_started", "run_resumed", "mode_changed", "compacted")

_OURS = events.c.conversation == bindparam("id")
_NEWEST = select(events.c.type, func.max(events.c.number)).where(_OURS).group_by(events.c.type)
_PAYLOADS = select(events.c.number, events.c.payload).where(
    _OURS, events.c.number.in_(bindparam("numbers", expanding=True))
)
_NUMBERS = (
    select(events.c.number)
    .where(_OURS, events.c.type == bindparam("type"), events.c.number.between(bindparam("a"), bindparam("z")))
    .order_by(events.c.number.desc())
    .limit(bindparam("limit"))
)


class Omitted(Shape):
    """Stands for the `steps` that a tail leaves out from event `number` on."""

    type: Literal["omitted"] = "omitted"
    number: int
    steps: int


class _Index:
    """Finds events by their type alone, since reading the rows of a long log would take too long."""

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection, self._id = connection, id
        self.newest: dict[str, int] = dict(connection.execute(_NEWEST, {"id": id}).tuples().all())
        self.last = max(self.newest.values(), default=0)
        rewinds = self.read(self.logged("rewound", 1, self.last))
        self.gone = hidden((rewind["number"], rewind["to"]) for rewind in rewinds)

    def logged(self, type: str, first: int, last: int, limit: int | None = None) -> list[int]:
        """Numbers, the newest first."""
        if self.newest.get(type, 0) < first:
            return []
        values = {"id": self._id, "type": type, "a": first, "z": last, "limit": limit or self.last}
        return list(self._connection.scalars(_NUMBERS, values).all())

    def visible(self, type: str, first: int, last: int, limit: int | None = None) -> list[int]:
        found = self.logged(type, first, last, limit and limit + len(self.gone))
        return [number for number in found if number not in self.gone][:limit]

    def payloads(self, numbers: Collection[int]) -> dict[int, str]:
        wanted, found = sorted(numbers), dict[int, str]()
        for start in range(0, len(wanted), 900):  # databases limit a statement's parameters
            values = {"id": self._id, "numbers": wanted[start : start + 900]}
            found.update(self._connection.execute(_PAYLOADS, values).tuples().all())
        return found

    def read(self, numbers: Collection[int]) -> list[Any]:
        return [from_json(payload) for payload in self.payloads(numbers).values()]


def _latest(index: _Index) -> dict[str, int]:
    return {
        type: number
        for type, newest in index.newest.items()
        for number in (index.visible(type, 1, newest, 1) if newest in index.gone else [newest])
    }


def _start(index: _Index) -> int:
    """Where the recent events begin: at a reply, so that no result comes without its call."""
    backwards = (number for number in range(index.last, 0, -1) if number not in index.gone)
    roughly = next(islice(backwards, RECENT_EVENTS, None), 0)
    return max(index.visible("assistant_message", 1, roughly, 1), default=1)


def _folded(index: _Index, start: int) -> tuple[set[int], list[int]]:
    """What shows before `start` while steps are folded, and the results of those steps in order."""
    found = [(n, type) for type in LANDMARKS for n in index.visible(type, 1, start - 1, EARLIER_LANDMARKS)]
    landmarks = dict(sorted(found)[-EARLIER_LANDMARKS:])
    first = min(landmarks, default=1)
    results = index.visible("tool_finished", first, start - 1)[::-1]
    shown = set(landmarks)
    for end in (number for number, type in landmarks.items() if type in AFTER_AN_ANSWER):
        before = bisect_left(results, end)
        shown.update(index.visible("assistant_message", results[before - 1] if before else first, end, 1))
    return shown, results


def _queue(index: _Index) -> tuple[set[int], set[int]]:
    """The messages that still wait, and those that no longer do. A rewind changes neither."""
    queued = set(index.logged("message_queued", 1, index.last))
    first = min(queued, default=index.last)
    takers = [number for type in TAKE_FROM_THE_QUEUE for number in index.logged(type, first, index.last)]
    taken = {event["queued"] for event in index.read(takers)}
    return queued - taken, queued & taken


def _omitted(shown: set[int], results: list[int]) -> Iterator[Omitted]:
    for before, after in pairwise(sorted(shown)):
        if steps := bisect_left(results, after) - bisect_left(results, before):
            yield Omitted(number=before + 1, steps=steps)


def read_tail(connection: Connection, id: str) -> str:
    """As JSON text, in which the events are exactly as stored."""
    index = _Index(connection, id)
    latest, start, (waiting, taken) = _latest(index), _start(index), _queue(index)
    shown, results = _folded(index, start)
    shown.update(number for number in range(start, index.last + 1) if number not in index.gone)
    shown.update(latest[type] for type in STILL_IN_FORCE if type in latest)
    shown.update(connection.scalars(select(open_requests.c.number).where(open_requests.c.conversation == id)))
    shown = (shown | waiting) - taken
    payloads = index.payloads({*shown, *latest.values()})
    entries = {number: payloads[number] for number in shown}
    entries |= {gap.number: gap.model_dump_json() for gap in _omitted(shown, results)}
    listed = ",".join(entries[number] for number in sorted(entries))
    others = ",".join(payloads[number] for number in latest.values() if number not in shown)
    whole = "true" if start == 1 else "false"
    return f'{{"last":{index.last},"whole":{whole},"events":[{listed}],"latest":[{others}]}}'
