"""What models were paid, and finding events by their type."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

ID = sa.String(40)
SUMS = ("requests", "input", "cached", "cache_written", "output", "dollars", "unpriced_tokens")


def upgrade() -> None:
    op.create_table(
        "usage_totals",
        sa.Column("conversation", ID, primary_key=True),
        sa.Column("run", ID, primary_key=True),
        sa.Column("day", sa.String(10), primary_key=True),
        sa.Column("model", sa.String(190), primary_key=True),
        sa.Column("purpose", sa.String(20), primary_key=True),
        sa.Column("tool", sa.String(64), primary_key=True),
        sa.Column("owner", ID, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in SUMS),
    )
    op.create_index("usage_by_day", "usage_totals", ["owner", "day"])
    op.create_index("usage_by_run", "usage_totals", ["run"])
    op.create_index("events_by_type", "events", ["conversation", "type", "number"])
