"""A request's bytes, kept from one step to the next so that each turn is encoded once."""

from pydantic_core import to_json

from deskhand.models.history import Turn
from deskhand.models.repair import before_reply, repaired
from deskhand.models.reply import Json
from deskhand.models.wire import Wire
from deskhand.protocol.events import AssistantMessage

BREAKPOINT = b',"cache_control":{"type":"ephemeral"}'
END_OF_BLOCKS = b"}]}"


class Body:
    """The signed reasoning of the first `unsigned` turns is left out."""

    def __init__(self, wire: Wire, unsigned: int) -> None:
        self._wire = wire
        self._unsigned = unsigned
        self._has_breakpoints = wire.has_breakpoints()
        head, messages = wire.head()
        self._bytes = bytearray(to_json(head | {wire.field: messages}).removesuffix(b"]}"))
        self._turns = 0
        self._previous: Turn | None = None
        # Where the request ended that the latest reply answered.
        self._answered: int | None = None

    def request(self, paused: Json | None = None) -> bytes:
        """`paused` is the beginning of the reply that is being asked for."""
        self._catch_up()
        kept = len(self._bytes)
        for turn in before_reply(self._previous):
            self._append(self._wire.encode(turn, False))
        end = len(self._bytes)
        if paused:
            self._append([paused])
        # A breakpoint finds a cache only within 20 blocks, which many calls at once would pass. So the
        # place where the last request wrote its cache is marked again.
        ends = [self._answered, end] if self._has_breakpoints else []
        request = self._marked([end - len(END_OF_BLOCKS) for end in ends if end])
        del self._bytes[kept:]
        return request

    def _catch_up(self) -> None:
        turns, vision = self._wire.history.turns, self._wire.model.vision is not False
        for index in range(self._turns, len(turns)):
            for turn in repaired(self._previous, turns[index], vision):
                if isinstance(turn, AssistantMessage):
                    self._answered = len(self._bytes)
                self._append(self._wire.encode(turn, index >= self._unsigned))
                self._previous = turn
            self._turns = index + 1

    def _append(self, messages: list[Json]) -> None:
        if not self._bytes.endswith(b"["):
            self._bytes += b","
        self._bytes += memoryview(to_json(messages))[1:-1]

    def _marked(self, places: list[int]) -> bytes:
        view, start = memoryview(self._bytes), 0
        pieces: list[bytes | memoryview] = []
        for place in places:
            pieces += view[start:place], BREAKPOINT
            start = place
        return b"".join([*pieces, view[start:], b"]}"])
