"""The index, all of which can be made again from the logs."""

from sqlalchemy import Column, Connection, Index, Integer, MetaData, Table, Text, column, table

from deskhand.base.tables import ID

metadata = MetaData()

# The last event of each conversation that has been read, and the title that `tokens` was made from.
progress = Table(
    "search_progress",
    metadata,
    Column("conversation", ID, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("tokens", Text, nullable=False),
)

entries = Table(
    "search_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", ID, nullable=False),
    Column("number", Integer, nullable=False),
    Index("search_entries_by_message", "conversation", "number"),
)

# Each entry's tokens: an FTS5 table on SQLite, and a plain one elsewhere.
texts = table("search_texts", column("rowid", Integer), column("tokens", Text))


def has_fts(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"
