"""The index for searching conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ID = sa.String(40)
LONG_TEXT = sa.Text().with_variant(sa.Text(2**32 - 1), "mysql", "mariadb")


def upgrade() -> None:
    op.create_table(
        "search_progress",
        sa.Column("conversation", ID, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("tokens", sa.Text, nullable=False),
    )
    op.create_table(
        "search_entries",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("conversation", ID, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_index("search_entries_by_message", "search_entries", ["conversation", "number"])
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search_texts USING fts5(tokens, tokenize=ascii, columnsize=0, prefix=1)"
        )
    else:
        op.create_table(
            "search_texts",
            sa.Column("rowid", sa.Integer, primary_key=True, autoincrement=False),
            sa.Column("tokens", LONG_TEXT, nullable=False),
        )
