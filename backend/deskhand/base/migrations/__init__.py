"""Bringing a database to the current schema."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from deskhand.base.home import Home
from deskhand.base.problems import Problem

if TYPE_CHECKING:
    from alembic.config import Config

# Stated here so that an up-to-date database is recognised without importing Alembic.
HEAD = "0006"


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


def refuse_newer(version: str | None) -> None:
    if version is not None and version > HEAD:
        raise Problem(
            "This data was written by a newer Deskhand; update Deskhand to open it.",
            "这些数据由更新版本的 Deskhand 写入，请先升级 Deskhand。",
        )


def is_current(connection: Connection) -> bool:
    refuse_newer(version := stored_version(connection))
    return version == HEAD


def migrate(connection: Connection, home: Home) -> None:
    """The caller holds the lock. On SQLite and PostgreSQL, all of the steps happen or none."""
    from alembic.command import upgrade

    from deskhand.base.snapshots import keep_copy

    sqlite = connection.dialect.name == "sqlite"
    if sqlite and stored_version(connection):
        keep_copy(home, Path(connection.engine.url.database or "").absolute(), "before-migration")
    config = alembic_config()
    config.attributes["connection"] = connection
    try:
        with connection.begin():
            if sqlite:  # its driver opens no transaction for DDL
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            upgrade(config, "head")
    except Exception as error:
        logging.getLogger(__name__).exception("The migration failed")
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        en, zh = (
            ("and was rolled back; use the version of Deskhand that you had", "已回滚，请继续使用原来的版本")
            if connection.dialect.name in ("sqlite", "postgresql")
            else ("part of the way; restore the database from its own backup", "请用数据库自己的备份恢复")
        )
        raise Problem(
            f"Updating the database failed ({cause}) {en}.", f"数据库升级失败（{cause}），{zh}。"
        ) from error
