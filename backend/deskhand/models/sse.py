"""Server-sent events and JSON Lines, split a network read at a time.

The SDKs' readers spend several times longer on each event than parsing its JSON takes.
"""


class LineSplitter:
    def __init__(self) -> None:
        self._unfinished: list[bytes] = []

    def feed(self, chunk: bytes) -> list[bytes]:
        """The lines that this chunk completes."""
        self._unfinished.append(chunk)
        if b"\n" not in chunk:
            return []
        *lines, rest = b"".join(self._unfinished).split(b"\n")
        self._unfinished = [rest]
        return lines

    def finish(self) -> list[bytes]:
        return list(filter(None, self.feed(b"\n")))


class EventSplitter:
    """A body that is one JSON value, from a server that did not stream, comes out as one event."""

    def __init__(self) -> None:
        self._lines = LineSplitter()
        self._data: list[bytes] = []
        self._first = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        """The data of each event that this chunk completes."""
        self._first = self._first or chunk.lstrip()[:1]
        data = self._data
        if self._first in (b"{", b"["):
            data.append(chunk)
            return []
        events = []
        for line in self._lines.feed(chunk):
            if line.startswith(b"data:"):
                data.append(line[5:])
            elif data and line in (b"", b"\r"):
                events.append(b"\n".join(data).strip())
                data.clear()
        return events

    def finish(self) -> list[bytes]:
        """Some servers leave out the blank line after their last event."""
        return [b"".join(self._data)] if self._first in (b"{", b"[") else self.feed(b"\n\n")
