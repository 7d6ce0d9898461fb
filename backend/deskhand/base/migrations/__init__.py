"""Bringing a database to the current schema."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Problem

if TYPE_CHECKING:
    from alembic.config import Config

# Stated here so that an up-to-date database is recognised without importing Alembic.
HEAD = "0005"


def alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def stored_version(connection: Connection) -> str | None:
    with connection.begin():
        if not inspect(connection).has_table("alembic_version"):
            return None
        version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return version


def migrate(connection: Connection, lock: ProcessLock) -> None:
    version = stored_version(connection)
    if version == HEAD:
        return
    if version is not None and version > HEAD:
        raise Problem(
            "This data was written by a newer Deskhand; update Deskhand to open it.",
            "这些数据由更新版本的 Deskhand 写入，请先升级 Deskhand。",
        )
    from alembic.command import upgrade

    config = alembic_config()
    config.attributes["connection"] = connection
    with lock, connection.begin():
        if connection.dialect.name == "sqlite":  # its driver opens no transaction for DDL
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        upgrade(config, "head")
