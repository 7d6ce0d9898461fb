"""The core's tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
)

ID = String(40)
# MySQL's plain TEXT stops at 64 KB; a stated length makes it choose LONGTEXT.
LONG_TEXT = Text().with_variant(Text(2**32 - 1), "mysql", "mariadb")

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("id", ID, primary_key=True),
    Column("name", String(190), nullable=False, unique=True),
    Column("role", String(20), nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("owner", ID, ForeignKey("users.id"), primary_key=True),
    Column("name", String(190), primary_key=True),
    Column("sealed", Text, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("owner", ID, ForeignKey("users.id"), nullable=False),
    Column("expires_at", Double, nullable=False),
)

projects = Table(
    "projects",
    metadata,
    Column("id", ID, primary_key=True),
    Column("owner", ID, ForeignKey("users.id"), nullable=False),
    Column("name", String(190), nullable=False),
    Column("folder", Text, nullable=False),
    Column("instructions", LONG_TEXT, nullable=False),
    Column("model", Text),
    Column("mode", String(20)),
)

# `status` is a copy of what the log says, for listing. `holder` and `epoch` are the lease.
conversations = Table(
    "conversations",
    metadata,
    Column("id", ID, primary_key=True),
    Column("owner", ID, ForeignKey("users.id"), nullable=False),
    Column("title", Text, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("status", String(20), nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("holder", ID),
    Column("epoch", Integer, nullable=False),
    Column("project", ID),
    Column("pinned", Boolean, nullable=False, server_default=false()),
    Column("archived", Boolean, nullable=False, server_default=false()),
    Index("conversations_by_update", "updated_at"),
    Index("conversations_by_status", "status"),
)

events = Table(
    "events",
    metadata,
    Column("conversation", ID, ForeignKey("conversations.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("type", String(60), nullable=False),
    Column("payload", LONG_TEXT, nullable=False),
    Index("events_by_type", "conversation", "type", "number"),
)

# The requests that still wait for an answer. Whoever deletes the row has answered first.
open_requests = Table(
    "open_requests",
    metadata,
    Column("id", ID, primary_key=True),
    Column("conversation", ID, ForeignKey("conversations.id"), nullable=False),
    Column("number", Integer, nullable=False),
)

# Stop, steer and answer, until the lease's holder has written them to the log.
commands = Table(
    "commands",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation", ID, ForeignKey("conversations.id"), nullable=False),
    Column("payload", LONG_TEXT, nullable=False),
)

# The reply that is being streamed, in pieces, until the whole of it is in the log.
partial_replies = Table(
    "partial_replies",
    metadata,
    Column("conversation", ID, ForeignKey("conversations.id"), primary_key=True),
    Column("piece", Integer, primary_key=True, autoincrement=False),
    Column("text", LONG_TEXT, nullable=False),
    Column("thinking", LONG_TEXT, nullable=False),
)

grants = Table(
    "grants",
    metadata,
    Column("id", ID, primary_key=True),
    Column("owner", ID, ForeignKey("users.id"), nullable=False),
    Column("kind", String(20), nullable=False),
    Column("target", LONG_TEXT, nullable=False),
    Column("scope", String(20), nullable=False),
    Column("conversation", ID),
    Column("workspace", Text),
    Column("created_at", Double, nullable=False),
)

# What models were paid, summed. A reply that called several tools is shared equally among them. `day` is the
# local date, and `run` the run whose budget paid. It outlives its conversation, so that budgets hold.
usage = Table(
    "usage_totals",
    metadata,
    Column("conversation", ID, primary_key=True),
    Column("run", ID, primary_key=True),
    Column("day", String(10), primary_key=True),
    Column("model", String(190), primary_key=True),
    Column("purpose", String(20), primary_key=True),
    Column("tool", String(64), primary_key=True),
    Column("owner", ID, nullable=False),
    *(
        Column(name, Double, nullable=False)
        for name in ("requests", "input", "cached", "cache_written", "output", "dollars", "unpriced_tokens")
    ),
    Index("usage_by_day", "owner", "day"),
    Index("usage_by_run", "run"),
)

# Without foreign keys, so that it outlives the users and conversations that it names.
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("owner", ID, nullable=False),
    Column("at", Double, nullable=False),
    Column("conversation", ID),
    Column("tool", String(64), nullable=False),
    Column("kind", String(20), nullable=False),
    Column("target", Text, nullable=False),
    Column("decision", String(20), nullable=False),
    Column("decided_by", String(190), nullable=False),
)
