"""Clearing away the dated folders that stayed empty."""

import asyncio
import contextlib
import logging
import os
import time
from pathlib import Path

from sqlalchemy import select

from deskhand.base.account import Account
from deskhand.base.problems import Problem
from deskhand.base.tables import conversations
from deskhand.features.projects.joining import journal_of
from deskhand.features.projects.moving import dated_folders, recover
from deskhand.runtime.placing import user_folder
from deskhand.runtime.runs import Runs

EVERY_SECONDS = 3600
# A folder that was made or used lately may have a terminal or a file tree open on it.
IDLE_SECONDS = 12 * 3600


def _clear(root: Path, in_use: set[str], before: float) -> None:
    for folder in (root / name for name in dated_folders(root)):
        with contextlib.suppress(OSError):  # which is what a folder with anything in it gives
            if str(folder) not in in_use and folder.stat().st_mtime < before:
                os.rmdir(folder)


async def tidy(runs: Runs, account: Account) -> None:
    if journal_of(account).exists():
        await recover(runs, account)
    before, row = time.time() - IDLE_SECONDS, conversations.c
    query = select(row.workspace).where(row.status.in_(("running", "waiting")) | (row.updated_at > before))
    in_use = await account.installation.database.run(lambda connection: set(connection.scalars(query)))
    if not journal_of(account).exists():
        await asyncio.to_thread(_clear, user_folder(account), in_use, before)


async def keep_tidy(runs: Runs) -> None:
    while True:
        try:
            await tidy(runs, runs.installation.account())
        except Problem as problem:
            logging.getLogger(__name__).warning("The user folder was not tidied: %s", problem)
        await asyncio.sleep(EVERY_SECONDS)
