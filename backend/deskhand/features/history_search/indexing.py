"""Keeping the index in step with the logs, a slice at a time."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, bindparam, func, literal, select
from sqlalchemy.exc import IntegrityError

from deskhand.base.account import Account
from deskhand.base.tables import conversations, events
from deskhand.base.text_search import indexed
from deskhand.features.history_search.tables import entries, has_fts, progress, texts

MESSAGES = ("user_message", "assistant_message")
# A slice holds the database's one worker, for which runs wait.
SLICE_SECONDS = 0.01
PAGE_EVENTS = 100
PAGE_CHARACTERS = 50_000

_ID, _AFTER = bindparam("id", type_=conversations.c.id.type), bindparam("after", type_=events.c.number.type)
_LAST = select(func.max(events.c.number)).where(events.c.conversation == conversations.c.id).scalar_subquery()
_WITH_PROGRESS = conversations.outerjoin(progress, progress.c.conversation == conversations.c.id)
_UNSEEN = progress.c.conversation.is_(None)
# Oldest first, so that a later entry is a later message.
_BEHIND = (
    select(conversations.c.id, _UNSEEN)
    .select_from(_WITH_PROGRESS)
    .where(
        conversations.c.owner == bindparam("owner"),
        _UNSEEN | (progress.c.number < _LAST) | (progress.c.title != conversations.c.title),
    )
)
_STANDING = (
    select(progress.c.number, conversations.c.title, _LAST)
    .select_from(_WITH_PROGRESS)
    .where(progress.c.conversation == _ID)
)
_PAGE = (
    select(events.c.number, events.c.type, events.c.payload)
    .where(events.c.conversation == _ID, events.c.number.between(_AFTER + 1, bindparam("until")))
    .order_by(events.c.number)
)
_ENTERED = select(entries.c.number, entries.c.id).where(
    entries.c.conversation == _ID, entries.c.number > _AFTER
)
_ADVANCE = progress.update().where(progress.c.conversation == _ID)
# Writing first keeps out another process that is indexing or deleting the same conversation.
_LOCK = _ADVANCE.values(number=progress.c.number)


def _remove(connection: Connection, *which: ColumnElement[bool]) -> None:
    connection.execute(texts.delete().where(texts.c.rowid.in_(select(entries.c.id).where(*which))))
    connection.execute(entries.delete().where(*which))


def _index_page(connection: Connection, id: str) -> bool:
    """True once the conversation's end is reached."""
    connection.execute(_LOCK, {"id": id})
    if (standing := connection.execute(_STANDING, {"id": id}).first()) is None:
        return True
    after, title, last = standing
    until, size = min(after + PAGE_EVENTS, last or 0), 0
    said: dict[int, str] = {}
    for number, type, payload in connection.execute(_PAGE, {"id": id, "after": after, "until": until}).all():
        if type == "rewound":
            to = from_json(payload)["to"]
            said = {earlier: text for earlier, text in said.items() if earlier < to}
            _remove(connection, entries.c.conversation == id, entries.c.number >= to)
        elif type in MESSAGES and (text := from_json(payload)["text"]):
            said[number] = text
            size += len(text)
            if size > PAGE_CHARACTERS:
                until = number
                break
    if said:
        connection.execute(entries.insert(), [{"conversation": id, "number": number} for number in said])
        entered = connection.execute(_ENTERED, {"id": id, "after": after})
        rows = [{"rowid": entry, "tokens": indexed(said[number])} for number, entry in entered]
        connection.execute(texts.insert(), rows)
    connection.execute(_ADVANCE, {"id": id, "number": until, "title": title, "tokens": indexed(title)})
    return bool(until >= (last or 0))


async def catch_up(account: Account, *, patience: float = math.inf, rest: float = 0) -> bool:
    """False if there is more to do after `patience` seconds. It sleeps for `rest` between slices."""
    database, deadline = account.installation.database, time.monotonic() + patience

    def survey(connection: Connection) -> deque[str]:
        behind = connection.execute(_BEHIND.order_by(conversations.c.updated_at), {"owner": account.id}).all()
        if any(unseen for _, unseen in behind):
            fresh = select(conversations.c.id, literal(0), literal(""), literal(""))
            fresh = fresh.select_from(_WITH_PROGRESS).where(_UNSEEN)
            connection.execute(progress.insert().from_select(list(progress.c), fresh))
        return deque(id for id, _ in behind)

    def index_slice(connection: Connection) -> None:
        end = time.monotonic() + SLICE_SECONDS
        while waiting and time.monotonic() < end:
            if _index_page(connection, waiting[0]):
                waiting.popleft()

    while True:
        with suppress(IntegrityError):  # another server has just met the same new conversation
            waiting = await database.run(survey)
            break
    while waiting and time.monotonic() < deadline:
        await database.run(index_slice)
        await asyncio.sleep(rest)
    return not waiting


def _merge(connection: Connection) -> None:
    """FTS5 keeps a deleted row's words until the segments that hold them are merged."""
    if has_fts(connection):
        connection.exec_driver_sql("INSERT INTO search_texts(search_texts) VALUES ('optimize')")


def purge(connection: Connection, conversation: str, numbers: Collection[int] | None) -> None:
    # The title may have been made from a message that is being deleted.
    if not connection.execute(_ADVANCE, {"id": conversation, "title": "", "tokens": ""}).rowcount:
        return
    own = entries.c.conversation == conversation
    if numbers is None:
        _remove(connection, own)
        connection.execute(progress.delete().where(progress.c.conversation == conversation))
    else:
        _remove(connection, own, entries.c.number.in_(list(numbers)))
    _merge(connection)


async def forget(account: Account) -> None:
    """The next `catch_up` makes the account's index again."""
    owned = select(conversations.c.id).where(conversations.c.owner == account.id)

    def clear(connection: Connection) -> None:
        connection.execute(progress.delete().where(progress.c.conversation.in_(owned)))
        _remove(connection, entries.c.conversation.in_(owned))
        _merge(connection)

    await account.installation.database.run(clear)
