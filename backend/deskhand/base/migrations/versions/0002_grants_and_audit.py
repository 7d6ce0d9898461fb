"""Grants and the audit log."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ID = sa.String(40)


def upgrade() -> None:
    op.create_table(
        "grants",
        sa.Column("id", ID, primary_key=True),
        sa.Column("owner", ID, sa.ForeignKey("users.id"), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("target", sa.Text().with_variant(sa.Text(2**32 - 1), "mysql", "mariadb"), nullable=False),
        sa.Column("scope", sa.String(20), nullable=False),
        sa.Column("conversation", ID),
        sa.Column("workspace", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "audit",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("owner", ID, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("conversation", ID),
        sa.Column("tool", sa.String(64), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("decision", sa.String(20), nullable=False),
        sa.Column("decided_by", sa.String(190), nullable=False),
    )
