"""The audit log as a file."""

import csv
import io
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime

from deskhand.protocol.safety import AuditEntry

PAGE = 2000
Pages = Callable[[int, int | None], Awaitable[list[AuditEntry]]]


async def _pages(find: Pages) -> AsyncIterator[list[AuditEntry]]:
    before = None
    while page := await find(PAGE, before):
        yield page
        before = page[-1].id


def _as_text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text


async def as_csv(find: Pages) -> AsyncIterator[str]:
    # Without the mark, Excel reads UTF-8 in the system's own encoding.
    yield "\ufeff" + ",".join(AuditEntry.model_fields) + "\r\n"
    async for page in _pages(find):
        writer = csv.writer(buffer := io.StringIO())
        for entry in page:
            at = datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds")
            writer.writerow(map(_as_text, (entry.model_dump() | {"at": at}).values()))
        yield buffer.getvalue()


async def as_json(find: Pages) -> AsyncIterator[str]:
    separator = ""
    yield "["
    async for page in _pages(find):
        yield separator + ",\n".join(entry.model_dump_json() for entry in page)
        separator = ",\n"
    yield "]\n"
