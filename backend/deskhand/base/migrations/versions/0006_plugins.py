"""What plugins keep for a conversation."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

LONG_TEXT = sa.Text().with_variant(sa.Text(2**32 - 1), "mysql", "mariadb")


def upgrade() -> None:
    op.create_table(
        "plugin_storage",
        sa.Column("conversation", sa.String(40), primary_key=True),
        sa.Column("plugin", sa.String(40), primary_key=True),
        sa.Column("content", LONG_TEXT, nullable=False),
    )
