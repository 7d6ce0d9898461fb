"""Users, secrets, sessions and conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.String(40)
LONG_TEXT = sa.Text().with_variant(sa.Text(2**32 - 1), "mysql", "mariadb")


def owner(primary_key: bool = False) -> sa.Column[str]:
    return sa.Column("owner", ID, sa.ForeignKey("users.id"), nullable=False, primary_key=primary_key)


def conversation(primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey("conversations.id")
    return sa.Column("conversation", ID, key, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    users = op.create_table(
        "users",
        sa.Column("id", ID, primary_key=True),
        sa.Column("name", sa.String(190), nullable=False, unique=True),
        sa.Column("role", sa.String(20), nullable=False),
    )
    op.bulk_insert(users, [{"id": "owner", "name": "owner", "role": "admin"}])
    op.create_table(
        "secrets",
        owner(primary_key=True),
        sa.Column("name", sa.String(190), primary_key=True),
        sa.Column("sealed", sa.Text, nullable=False),
    )
    op.create_table(
        "sessions",
        sa.Column("digest", sa.String(64), primary_key=True),
        owner(),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "conversations",
        sa.Column("id", ID, primary_key=True),
        owner(),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("workspace", sa.Text, nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("holder", ID),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Index("conversations_by_update", "updated_at"),
        sa.Index("conversations_by_status", "status"),
    )
    op.create_table(
        "events",
        conversation(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("type", sa.String(60), nullable=False),
        sa.Column("payload", LONG_TEXT, nullable=False),
    )
    op.create_table(
        "open_requests",
        sa.Column("id", ID, primary_key=True),
        conversation(),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_table(
        "commands",
        sa.Column("id", sa.Integer, primary_key=True),
        conversation(),
        sa.Column("payload", LONG_TEXT, nullable=False),
    )
    op.create_table(
        "partial_replies",
        conversation(primary_key=True),
        sa.Column("piece", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("text", LONG_TEXT, nullable=False),
        sa.Column("thinking", LONG_TEXT, nullable=False),
    )
