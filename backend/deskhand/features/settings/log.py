"""Reading the diagnostic log, which every process of this installation appends to."""

import asyncio
import contextlib
import os
import re
from collections.abc import AsyncGenerator, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from deskhand.base.home import Home
from deskhand.base.logs import earlier_log
from deskhand.protocol.settings import Level, LogPage, LogQuery, LogRecord
from deskhand.runtime.feature import Viewer
from deskhand.runtime.rights import need_administrator

LOOK_SECONDS = 0.3
LEVELS: dict[str, Level] = {"INFO": "info", "WARNING": "warning", "ERROR": "error", "CRITICAL": "error"}
RANKS = ("info", "warning", "error")
RECORD = re.compile(r"^(\S+) \d+ ([A-Z]+) (\S+) (\S+): (.*(?:\n\t.*)*)", re.M)


def _unread(home: Home, after: str | None) -> tuple[str, str]:
    """A cursor is a file's identity and a place in it, so that it outlasts a rotation."""
    cursor = after or "0:0"
    identity, place = map(int, cursor.split(":"))
    parts: list[bytes] = []
    for path in (home.log, earlier_log(home)):
        with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
            found = os.fstat(file.fileno())
            known = found.st_ino == identity and place <= found.st_size
            start = file.seek(place if known else 0)
            data = file.read()
            data = data[: data.rfind(b"\n") + 1]
            if not parts:
                cursor = f"{found.st_ino}:{start + len(data)}"
            parts.insert(0, data)
            if known:
                break
    return b"".join(parts).decode(errors="replace"), cursor


def _newest_first(text: str, query: LogQuery) -> Iterator[LogRecord]:
    wanted = RANKS[RANKS.index(query.level) :]
    for at, name, conversation, source, message in reversed(RECORD.findall(text)):
        if LEVELS.get(name) in wanted and query.conversation in (None, conversation):
            with contextlib.suppress(ValueError):
                yield LogRecord(
                    at=datetime.fromisoformat(at).timestamp(),
                    level=LEVELS[name],
                    conversation=None if conversation == "-" else conversation,
                    source=source,
                    message=message.replace("\n\t", "\n"),
                )


def read_log(home: Home, query: LogQuery) -> LogPage:
    """The last `limit` records that match, oldest first."""
    text, cursor = _unread(home, query.after)
    return LogPage(records=list(islice(_newest_first(text, query), query.limit))[::-1], cursor=cursor)


async def live_log(viewer: Viewer) -> AsyncGenerator[dict[str, Any]]:
    await need_administrator(viewer.account)
    query, first = LogQuery.model_validate(viewer.parameters), True
    while True:
        page = await asyncio.to_thread(read_log, viewer.runs.installation.home, query)
        if page.records or first:
            yield page.model_dump()
        query.after, first = page.cursor, False
        await asyncio.sleep(LOOK_SECONDS)
