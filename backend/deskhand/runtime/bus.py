"""Carrying events and deltas to whoever watches, without ever making a run wait."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from deskhand.agent.conversations import Conversations
from deskhand.agent.state import status_after
from deskhand.base.problems import Problem
from deskhand.protocol.events import AssistantMessage, Delta, Event, Stream, Titled, ToolFinished

FRAME_SECONDS = 0.016
PAGE = 500
# A follower that is this far behind reads the log instead.
BACKLOG_CHARACTERS = 2_000_000
LIVE_OUTPUT_CHARACTERS = 32_000

Key = tuple[Stream, str | None]


class _Inbox:
    def __init__(self) -> None:
        self.ready = asyncio.Event()
        self.behind = True
        self.problem: Problem | None = None
        self._frames: list[tuple[int, str]] = []
        self._size = 0

    def put(self, number: int, payload: str) -> None:
        if self._size > BACKLOG_CHARACTERS:
            self.fall_behind()
        elif not self.behind:
            self._frames.append((number, payload))
            self._size += len(payload)
            self.ready.set()

    def fall_behind(self) -> None:
        self.take()
        self.behind = True
        self.ready.set()

    def take(self) -> list[tuple[int, str]]:
        frames, self._frames, self._size = self._frames, [], 0
        self.ready.clear()
        return frames


class Channel:
    """One conversation's audience. `position` is its last event, while this process holds the lease."""

    def __init__(self, bus: "Bus", owner: str, conversation: str) -> None:
        self.position: int | None = None
        self.inboxes: set[_Inbox] = set()
        self._bus = bus
        self._owner = owner
        self._conversation = conversation
        self._streamed: dict[Key, list[str]] = {}
        self._unsent: dict[Key, list[str]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def hold(self, position: int | None) -> "Channel":
        """Events may have been written elsewhere until now, or will be from now on."""
        self.position = position
        self._streamed.clear()
        self.reread()
        return self

    def reread(self) -> None:
        for inbox in self.inboxes:
            inbox.fall_behind()

    def fail(self, problem: Problem) -> None:
        for inbox in self.inboxes:
            inbox.problem = problem
            inbox.ready.set()

    def event(self, event: Event, payload: str) -> None:
        self._flush()
        if self._streamed and isinstance(event, AssistantMessage):
            self._streamed.clear()
        elif self._streamed and isinstance(event, ToolFinished):
            self._streamed.pop(("output", event.call), None)
        self.position = event.number
        for inbox in self.inboxes:
            inbox.put(event.number, payload)
        if status_after(event) or isinstance(event, Titled):
            self._bus.announce(self._owner, self._conversation)

    def delta(self, stream: Stream, text: str, call: str | None = None) -> None:
        self._unsent.setdefault((stream, call), []).append(text)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(FRAME_SECONDS, self._flush)

    def _flush(self) -> None:
        if self._timer is None:
            return
        self._timer.cancel()
        unsent, self._unsent, self._timer = self._unsent, {}, None
        for key, pieces in unsent.items():
            text = "".join(pieces)
            streamed = self._streamed.setdefault(key, [])
            streamed.append(text)
            flood = key[0] == "output" and len(text) > LIVE_OUTPUT_CHARACTERS
            if key[0] == "output":
                streamed[:] = ["".join(streamed)[-LIVE_OUTPUT_CHARACTERS:]]
            if self.inboxes:
                payload = self._frame(key, streamed[0] if flood else text, replace=flood)
                for inbox in self.inboxes:
                    inbox.put(0, payload)

    def _frame(self, key: Key, text: str, replace: bool) -> str:
        delta = Delta(conversation=self._conversation, stream=key[0], call=key[1], text=text, replace=replace)
        return delta.model_dump_json()

    def snapshot(self) -> list[tuple[int, str]]:
        return [(0, self._frame(key, "".join(pieces), True)) for key, pieces in self._streamed.items()]


class Bus:
    def __init__(self) -> None:
        self.channels: WeakValueDictionary[str, Channel] = WeakValueDictionary()
        self._listeners: dict[asyncio.Queue[str], str] = {}

    def channel(self, owner: str, conversation: str) -> Channel:
        """It lasts for as long as a run or a follower keeps it."""
        return self.channels.setdefault(conversation, Channel(self, owner, conversation))

    async def follow(
        self, store: Conversations, conversation: str, after: int
    ) -> AsyncGenerator[list[tuple[int, str]]]:
        """Batches of numbered JSON: each event after `after` exactly once, and deltas, numbered 0."""
        await store.get(conversation)
        channel, inbox = self.channel(store.account.id, conversation), _Inbox()
        channel.inboxes.add(inbox)
        try:
            while True:
                if inbox.problem:
                    raise inbox.problem
                if not inbox.behind:
                    await inbox.ready.wait()
                    frames = [frame for frame in inbox.take() if not 0 < frame[0] <= after]
                    after = max([after, *(number for number, _ in frames)])
                elif channel.position is not None and channel.position <= after:
                    inbox.behind, frames = False, channel.snapshot()
                else:
                    inbox.take()
                    frames = await store.events(conversation, after, PAGE)
                    after = frames[-1][0] if frames else after
                    if channel.position is None and len(frames) < PAGE and not inbox.ready.is_set():
                        inbox.behind = False
                if frames:
                    yield frames
        finally:
            channel.inboxes.discard(inbox)

    def announce(self, owner: str, conversation: str) -> None:
        for queue, listener in self._listeners.items():
            if listener == owner:
                queue.put_nowait(conversation)

    @contextmanager
    def changes(self, owner: str) -> Iterator["asyncio.Queue[str]"]:
        """The owner's conversations, as each appears or changes its status."""
        queue: asyncio.Queue[str] = asyncio.Queue()
        self._listeners[queue] = owner
        try:
            yield queue
        finally:
            del self._listeners[queue]
