"""Looking a query up in the index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, bindparam, select

from deskhand.base.account import Account
from deskhand.base.tables import conversations, events
from deskhand.base.text_search import Term, fts_query, relevance, snippet, terms
from deskhand.features.history_search.indexing import MESSAGES
from deskhand.features.history_search.tables import entries, has_fts, progress, texts
from deskhand.protocol.search import SearchHit

# Ranking every message that has a common word would take as long as reading them all.
RANKED_AT_MOST = 300
TITLES_AT_MOST = 8
# What each better hit in the same conversation leaves of a score, so that one does not fill the list.
CROWDING = 0.85

_MESSAGE = (
    select(conversations.c.title, events.c.payload)
    .join_from(events, conversations)
    .where(events.c.conversation == bindparam("id"), events.c.number == bindparam("number"))
    .where(events.c.type.in_(MESSAGES))
)


@dataclass(frozen=True)
class Search:
    account: Account
    query: str
    limit: int
    snippet_length: int
    project: str | None = None
    without: str | None = None

    async def hits(self) -> list[SearchHit]:
        if not (wanted := terms(self.query)):
            return []
        return await self.account.installation.database.run(
            lambda connection: [*self._titles(connection, wanted), *self._messages(connection, wanted)]
        )

    def _scope(self) -> Iterator[ColumnElement[bool]]:
        yield conversations.c.owner == self.account.id
        if self.project is not None:
            yield conversations.c.project == self.project
        if self.without is not None:
            yield conversations.c.id != self.without

    def _titles(self, connection: Connection, wanted: Sequence[Term]) -> Iterator[SearchHit]:
        query = (
            select(conversations.c.id, conversations.c.title, conversations.c.updated_at, progress.c.tokens)
            .join_from(progress, conversations, conversations.c.id == progress.c.conversation)
            .where(*(progress.c.tokens.contains(term.needle) for term in wanted), *self._scope())
            .order_by(conversations.c.updated_at.desc())
            .limit(RANKED_AT_MOST)
        )
        rows = sorted(connection.execute(query), key=lambda row: -round(relevance(row.tokens, wanted), 1))
        for id, title, at, _ in rows[: min(self.limit, TITLES_AT_MOST)]:
            line, marks = snippet(title, wanted, self.snippet_length)
            yield SearchHit(
                conversation=id, title=title, kind="title", message=None, at=at, snippet=line, marks=marks
            )

    def _ranked(self, connection: Connection, wanted: Sequence[Term]) -> list[tuple[str, int]]:
        # Without the empty string, SQLite may go through the conversations and ask FTS5 about each entry.
        in_scope = (entries.c.conversation + "").in_(select(conversations.c.id).where(*self._scope()))
        query = (
            select(entries.c.conversation, entries.c.number, texts.c.tokens)
            .join_from(texts, entries, entries.c.id == texts.c.rowid)
            .where(in_scope)
            .order_by(texts.c.rowid.desc())
            .limit(RANKED_AT_MOST)
        )
        if has_fts(connection):
            rows = connection.execute(query.where(texts.c.tokens.match(fts_query(wanted))))
        else:
            rows = connection.execute(query.where(*(texts.c.tokens.contains(term.needle) for term in wanted)))
        scored = [(relevance(tokens, wanted), id, number) for id, number, tokens in rows]
        shares: dict[str, float] = {}
        spread = []
        for score, id, number in sorted(scored, key=lambda hit: -hit[0]):
            shares[id] = shares.get(id, 1) * CROWDING
            spread.append((score * shares[id], id, number))
        return [(id, number) for _, id, number in sorted(spread, key=lambda hit: -hit[0])]

    def _messages(self, connection: Connection, wanted: Sequence[Term]) -> Iterator[SearchHit]:
        for id, number in self._ranked(connection, wanted)[: self.limit]:
            for title, payload in connection.execute(_MESSAGE, {"id": id, "number": number}):
                event = from_json(payload)
                line, marks = snippet(event["text"], wanted, self.snippet_length)
                yield SearchHit(
                    conversation=id,
                    title=title,
                    kind="user" if event["type"] == "user_message" else "assistant",
                    message=number,
                    at=event["at"],
                    snippet=line,
                    marks=marks,
                )
