"""What a plugin keeps for a conversation: one JSON object, of a bounded size."""

from pydantic import JsonValue
from pydantic_core import from_json, to_json
from sqlalchemy import Column, ColumnElement, Connection, MetaData, Table, select

from deskhand.base.problems import Problem
from deskhand.base.tables import ID, LONG_TEXT, conversations

MOST_BYTES = 1_000_000

metadata = MetaData()
table = Table(
    "plugin_storage",
    metadata,
    Column("conversation", ID, primary_key=True),
    Column("plugin", ID, primary_key=True),
    Column("content", LONG_TEXT, nullable=False),
)


def _row(conversation: str, plugin: str) -> ColumnElement[bool]:
    return (table.c.conversation == conversation) & (table.c.plugin == plugin)


def read(connection: Connection, conversation: str, plugin: str) -> dict[str, JsonValue]:
    return dict(
        from_json(connection.scalar(select(table.c.content).where(_row(conversation, plugin))) or "{}")
    )


def write(connection: Connection, conversation: str, plugin: str, key: str, value: JsonValue) -> None:
    """None removes the key."""
    merged = {**read(connection, conversation, plugin), key: value}
    content = to_json({name: kept for name, kept in merged.items() if kept is not None})
    if len(content) > MOST_BYTES:
        raise Problem(
            "A plugin can keep 1 MB for a conversation; store less, or remove a key.",
            "插件在每个对话中最多保存 1 MB，请减少内容或删除某个键。",
        )
    connection.execute(table.delete().where(_row(conversation, plugin)))
    # A frame can outlive its conversation by a moment.
    if connection.scalar(select(conversations.c.id).where(conversations.c.id == conversation)):
        connection.execute(
            table.insert().values(conversation=conversation, plugin=plugin, content=content.decode())
        )


def purge(connection: Connection, conversation: str) -> None:
    connection.execute(table.delete().where(table.c.conversation == conversation))


def forget(connection: Connection, owner: str, plugin: str) -> None:
    owned = select(conversations.c.id).where(conversations.c.owner == owner)
    connection.execute(table.delete().where(table.c.plugin == plugin, table.c.conversation.in_(owned)))
