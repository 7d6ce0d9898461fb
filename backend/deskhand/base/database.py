"""The database, reached through one worker thread so that the event loop never waits for a disk."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from deskhand.base.home import Home
from deskhand.base.locks import ProcessLock
from deskhand.base.migrations import migrate
from deskhand.base.problems import Problem

T = TypeVar("T")


class Database:
    """Work is done in the order in which it was submitted, each piece in one transaction."""

    def __init__(self, home: Home) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._connection = self._worker.submit(_connect, home).result()

    def run(
        self, work: Callable[[Connection], T], on_failure: Callable[[Exception], None] | None = None
    ) -> "asyncio.Future[T]":
        """`on_failure` is called on the worker, before any later work starts."""
        return asyncio.get_running_loop().run_in_executor(self._worker, self._transact, work, on_failure)

    def _transact(self, work: Callable[[Connection], T], on_failure: Callable[[Exception], None] | None) -> T:
        try:
            with self._connection.begin():
                return work(self._connection)
        except Exception as error:
            if on_failure:
                on_failure(error)
            if isinstance(error, OperationalError):
                raise Problem(
                    f"The database failed ({error.orig}); check the disk's free space and try again.",
                    f"数据库操作失败（{error.orig}），请检查磁盘剩余空间后重试。",
                ) from error
            raise

    def close(self) -> None:
        self._worker.submit(self._connection.close).result()
        self._worker.submit(self._connection.engine.dispose).result()
        self._worker.shutdown()


def _connect(home: Home) -> Connection:
    chosen = os.environ.get("DESKHAND_DATABASE_URL")
    # SQLite would create it readable by everyone, and its journal follows its mode.
    if not chosen and not home.database.exists():
        home.database.touch(mode=0o600)
    try:
        engine = create_engine(chosen or URL.create("sqlite", database=str(home.database)))
    except (ArgumentError, ImportError, ValueError) as error:
        raise Problem(
            f"DESKHAND_DATABASE_URL cannot be used ({error}); correct it or install its driver.",
            f"无法使用 DESKHAND_DATABASE_URL（{error}），请更正它或安装相应的驱动。",
        ) from error
    try:
        connection = engine.connect()
        lock = ProcessLock(home.locks / "migration")
        if engine.dialect.name == "sqlite":
            _configure_sqlite(connection, lock)
        migrate(connection, lock)
    except DatabaseError as error:
        cause = str(error.orig).strip().splitlines()[0]
        raise Problem(
            f"Cannot open the database {engine.url.database} ({cause}); restore it or move it aside.",
            f"无法打开数据库 {engine.url.database}（{cause}），请恢复它或将它移走。",
        ) from error
    return connection


def _configure_sqlite(connection: Connection, lock: ProcessLock) -> None:
    for setting in ("busy_timeout=30000", "foreign_keys=ON", "synchronous=FULL"):
        connection.exec_driver_sql(f"PRAGMA {setting}")
    if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
        # SQLite refuses, without waiting, when two first starts switch the mode at once.
        with lock:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    connection.commit()
