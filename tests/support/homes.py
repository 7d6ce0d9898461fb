"""Home folders as earlier versions left them, damage to them, and commands that die in them."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from alembic.command import upgrade
from sqlalchemy import create_engine

from deskhand.base import migrations
from support import dying

VERSIONS = [f"{number:04}" for number in range(1, int(migrations.HEAD))]
OLD = "0123456789ab"
# As the first version stored them. They stay as they are when the shapes change.
OLD_EVENTS = [
    {
        "type": "run_started",
        "run": "r1",
        "origin": "cli",
        "mode": "execute",
        "model": "openai/mock",
        "max_steps": 9,
    },
    {"type": "user_message", "text": "Where is the 季度报告?"},
    {"type": "assistant_message", "model": "openai/mock", "text": "In the drawer."},
    {"type": "run_ended", "status": "done"},
]


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def old_database(path, version, workspace):
    engine, config = create_engine(f"sqlite:///{path}"), migrations.alembic_config()
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        upgrade(config, version)
    engine.dispose()
    sql(path, "PRAGMA journal_mode=WAL")
    columns = "id, owner, title, workspace, status, created_at, updated_at, epoch"
    sql(
        path,
        f"INSERT INTO conversations ({columns}) VALUES (?, 'owner', 'Old', ?, 'done', 1, 1, 1)",
        OLD,
        str(workspace),
    )
    for number, event in enumerate(OLD_EVENTS, 1):
        payload = json.dumps(event | {"conversation": OLD, "number": number, "at": 1})
        sql(path, "INSERT INTO events VALUES (?, ?, ?, ?)", OLD, number, event["type"], payload)


def edit_first_page(path, name, edit):
    """Of a table or an index."""
    ((page, size),) = sql(
        path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", name
    )
    data = bytearray(Path(path).read_bytes())
    place = slice((page - 1) * size, page * size)
    data[place] = edit(bytes(data[place]))
    Path(path).write_bytes(data)


def killed(where, step, *arguments):
    """False if the command had ended before that step."""
    command = [sys.executable, dying.__file__, where, str(step), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, dying.KILLED), done.stderr
    return done.returncode == dying.KILLED
