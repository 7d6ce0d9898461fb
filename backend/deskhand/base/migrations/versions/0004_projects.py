"""Projects, and the pinning and archiving of conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.String(40)
LONG_TEXT = sa.Text().with_variant(sa.Text(2**32 - 1), "mysql", "mariadb")


def upgrade() -> None:
    op.create_table(
        "projects",
        sa.Column("id", ID, primary_key=True),
        sa.Column("owner", ID, sa.ForeignKey("users.id"), nullable=False),
        sa.Column("name", sa.String(190), nullable=False),
        sa.Column("folder", sa.Text, nullable=False),
        sa.Column("instructions", LONG_TEXT, nullable=False),
        sa.Column("model", sa.Text),
        sa.Column("mode", sa.String(20)),
    )
    op.add_column("conversations", sa.Column("project", ID))
    for name in ("pinned", "archived"):
        op.add_column("conversations", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
