"""The database, reached through one worker thread so that the event loop never waits for a lock or a sync."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from deskhand.base.home import Home
from deskhand.base.locks import ProcessLock
from deskhand.base.migrations import is_current, migrate
from deskhand.base.problems import Problem
from deskhand.base.swapping import hold

T = TypeVar("T")
SYNC_SECONDS = 1


class Unreadable(Problem):
    """The database cannot be opened, so a restore is the way out."""


class Database:
    """Work is done in the order in which it was submitted, each piece in one transaction."""

    def __init__(self, home: Home) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._hold = hold(home)
        try:
            self._connection = self._worker.submit(_connect, home).result()
        except BaseException:
            self._hold.close()
            raise
        self._direct: Connection | None = None
        self._sync: asyncio.TimerHandle | None = None

    def commit_now(self, work: Callable[[Connection], None]) -> bool:
        """Commit on the calling thread, if that takes no waiting; otherwise False, with nothing written.

        The commit survives the process at once, and a power cut from the next write through `run`, or
        after a second. Waking the worker and syncing the disk would cost several times the commit itself.
        """
        engine = self._connection.engine
        if engine.dialect.name != "sqlite" or engine.url.database in (None, "", ":memory:"):
            return False
        if self._direct is None:
            self._direct = engine.connect()
            _set(
                self._direct,
                "busy_timeout=0",
                "foreign_keys=ON",
                "secure_delete=ON",
                "synchronous=NORMAL",
                "wal_autocheckpoint=0",
            )
        try:
            with self._direct.begin():
                work(self._direct)
        except OperationalError:
            return False
        self._sync = self._sync or asyncio.get_running_loop().call_later(SYNC_SECONDS, self._sync_to_disk)
        return True

    def _sync_to_disk(self) -> None:
        self._sync = None
        self._worker.submit(_set, self._connection, "wal_checkpoint(PASSIVE)")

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

    async def forget_deleted(self) -> None:
        """`secure_delete` overwrites what is deleted, but SQLite's journal has old copies of pages."""
        if self._connection.dialect.name == "sqlite":
            await self.run(
                lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
            )

    def close(self) -> None:
        if self._sync:
            self._sync.cancel()
        if self._direct:
            self._direct.close()
        self._worker.submit(self._connection.close).result()
        self._worker.submit(self._connection.engine.dispose).result()
        self._worker.shutdown()
        self._hold.close()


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
        with ExitStack() as failing:
            failing.callback(engine.dispose)
            connection = failing.enter_context(engine.connect())
            _prepare(connection, home)
            failing.pop_all()
    except (DatabaseError, sqlite3.DatabaseError) as error:
        cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
        if chosen:
            en, zh = "check DESKHAND_DATABASE_URL and the database", "请检查 DESKHAND_DATABASE_URL 和该数据库"
        elif isinstance(error, OperationalError | sqlite3.OperationalError):
            en, zh = "check the disk's free space and the file's permissions", "请检查磁盘剩余空间和文件权限"
        else:
            en = "`deskhand restore FILE` brings back a backup, and keeps this file"
            zh = "可用 `deskhand restore FILE` 从备份恢复，此文件会保留"
        raise Unreadable(
            f"Cannot open the database {engine.url.database} ({cause}); {en}.",
            f"无法打开数据库 {engine.url.database}（{cause}），{zh}。",
        ) from error
    return connection


def _prepare(connection: Connection, home: Home) -> None:
    # SQLite refuses, without waiting, when two first starts switch to WAL at once.
    with ProcessLock(home.locks / "migration"):
        current = is_current(connection)
        if connection.dialect.name == "sqlite":
            _set(
                connection,
                "busy_timeout=30000",
                "foreign_keys=ON",
                "secure_delete=ON",
                "synchronous=FULL",
                "journal_mode=WAL",
            )
        if not current:
            migrate(connection, home)


def _set(connection: Connection, *pragmas: str) -> None:
    with connection.begin():
        for pragma in pragmas:
            connection.exec_driver_sql(f"PRAGMA {pragma}").close()
