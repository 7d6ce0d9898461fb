"""The few events from which the end of a long conversation can be drawn at once."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from pydantic_core import from_json
from sqlalchemy import Connection, select

from deskhand.agent.rewinding import hidden
from deskhand.base.tables import events, open_requests
from deskhand.protocol.shape import Shape

# Each is more than a screenful: of steps, and of messages with their steps folded.
RECENT_EVENTS = 160
EARLIER_LANDMARKS = 120
LANDMARKS = {
    *("run_started", "run_resumed", "run_ended", "rewound"),
    *("user_message", "nudge", "notice", "receipt", "files_restored"),
}
TAKE_FROM_THE_QUEUE = ("user_message", "message_withdrawn")
STILL_IN_FORCE = ("run_started", "run_resumed", "mode_changed", "compacted")


class Omitted(Shape):
    """Stands for the `steps` that a tail leaves out from event `number` on."""

    type: Literal["omitted"] = "omitted"
    number: int
    steps: int


class _Outline:
    """The `types` of the events that no rewind hides, by number. Payloads are read only on demand."""

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection, self._id = connection, id
        query = select(events.c.number, events.c.type).where(events.c.conversation == id)
        self.logged: dict[int, str] = dict(connection.execute(query.order_by(events.c.number)).tuples().all())
        rewinds = self.read([number for number, type in self.logged.items() if type == "rewound"])
        gone = hidden((rewind["number"], rewind["to"]) for rewind in rewinds)
        self.types = {number: type for number, type in self.logged.items() if number not in gone}

    def numbers(self, *types: str) -> list[int]:
        return [number for number, type in self.types.items() if type in types]

    def payloads(self, numbers: Collection[int]) -> dict[int, str]:
        query = select(events.c.number, events.c.payload).where(events.c.conversation == self._id)
        wanted, found = sorted(numbers), dict[int, str]()
        for start in range(0, len(wanted), 900):  # databases limit a statement's parameters
            batch = query.where(events.c.number.in_(wanted[start : start + 900]))
            found.update(self._connection.execute(batch).tuples().all())
        return found

    def read(self, numbers: Collection[int]) -> list[Any]:
        return [from_json(payload) for payload in self.payloads(numbers).values()]

    def recent(self) -> list[int]:
        """They start with a reply, so that no result comes without its call."""
        numbers = list(self.types)
        start = max(0, len(numbers) - RECENT_EVENTS)
        while start > 0 and self.types[numbers[start]] != "assistant_message":
            start -= 1
        return numbers[start:]

    def landmarks(self, before: int) -> list[int]:
        """What shows while steps are folded. An answer is a reply that no result or other reply follows."""
        found: list[int] = []
        answered = False
        for number, type in reversed(self.types.items()):
            if number < before and (type in LANDMARKS or (answered and type == "assistant_message")):
                found.append(number)
                if len(found) == EARLIER_LANDMARKS:
                    break
            if type in ("run_ended", "user_message", "nudge", "assistant_message", "tool_finished"):
                answered = type not in ("assistant_message", "tool_finished")
        return found

    def queue(self) -> tuple[set[int], set[int]]:
        """The messages that still wait, and those that no longer do. A rewind changes neither."""
        queued = {number for number, type in self.logged.items() if type == "message_queued"}
        first = min(queued, default=len(self.logged))
        takers = [n for n, type in self.logged.items() if n > first and type in TAKE_FROM_THE_QUEUE]
        taken = {event["queued"] for event in self.read(takers)}
        return queued - taken, queued & taken

    def requests(self) -> list[int]:
        query = select(open_requests.c.number).where(open_requests.c.conversation == self._id)
        return list(self._connection.scalars(query))

    def omitted(self, shown: set[int]) -> list[Omitted]:
        """One for each stretch between two shown events that has steps in it."""
        starts = sorted({0, *shown})
        steps = (number for number in self.numbers("tool_finished") if number not in shown)
        counts = Counter(bisect_left(starts, number) - 1 for number in steps)
        return [Omitted(number=starts[index] + 1, steps=count) for index, count in counts.items()]


def read_tail(connection: Connection, id: str) -> str:
    """As JSON text, in which the events are exactly as stored."""
    outline = _Outline(connection, id)
    latest = {type: number for number, type in outline.types.items()}
    recent = outline.recent()
    waiting, taken = outline.queue()
    shown = {*recent, *outline.landmarks(min(recent, default=0)), *waiting, *outline.requests()}
    shown.update(latest[type] for type in STILL_IN_FORCE if type in latest)
    whole = "true" if shown.issuperset(outline.types) else "false"
    shown -= taken
    payloads = outline.payloads({*shown, *latest.values()})
    entries = {number: payloads[number] for number in shown}
    entries |= {gap.number: gap.model_dump_json() for gap in outline.omitted(shown)}
    listed = ",".join(entries[number] for number in sorted(entries))
    others = ",".join(payloads[number] for number in latest.values() if number not in shown)
    return f'{{"last":{len(outline.logged)},"whole":{whole},"events":[{listed}],"latest":[{others}]}}'
