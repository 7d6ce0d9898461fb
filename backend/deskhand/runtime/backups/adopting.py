"""Making restored data fit for this home, while it still waits beside the data that it will replace."""

import asyncio
import os
import sqlite3
from base64 import b64decode
from contextlib import closing, suppress

from sqlalchemy import Connection, select

from deskhand.agent.closing import bare_title, queued_messages
from deskhand.agent.conversations import Conversations
from deskhand.agent.state import UNDER_WAY
from deskhand.base import tables
from deskhand.base.account import Installation
from deskhand.base.files import write_atomically
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.snapshots import connect
from deskhand.base.vault import Vault
from deskhand.protocol.events import RunEnded, ToolFinished
from deskhand.protocol.shape import Words
from deskhand.runtime.backups.archive import Manifest, Secrets
from deskhand.runtime.backups.parts import parts
from deskhand.runtime.placing import default_user_folder
from deskhand.runtime.repointing import Moves, repoint, working_in
from deskhand.runtime.runs import Runs

FROM_A_BACKUP = (
    "This conversation was restored from a backup made before this call had ended, so its outcome is "
    "unknown. The work may have gone on since. Check what is already done before you repeat anything."
)
AFTER_THE_BACKUP = Words(
    en="Whatever this run did after the backup was made, which is not listed here",
    zh="此次运行在备份之后所做的事（未在此列出）",
)


async def _stop(runs: Runs, store: Conversations, id: str) -> None:
    """Unlike Stop it looks at no workspace, where whatever has changed since is not this run's doing."""
    async with runs.holdings.lease(store, id) as log:
        assert log
        state = log.state
        unknown = [
            ToolFinished(
                call=call.id,
                outcome="unknown",
                title=start.title if (start := state.started.get(call.id)) else bare_title(call).words(),
                text=FROM_A_BACKUP,
            )
            for call in state.open_calls.values()
        ]
        await log.append(*unknown, *queued_messages(state))
        receipt = state.tally.receipt(log.workspace)
        receipt.final.append(AFTER_THE_BACKUP)
        await log.append(receipt, RunEnded(status="stopped"))
        await log.release(regardless=True)


def _moves(home: Home, staged: Installation, manifest: Manifest) -> Moves:
    places = {manifest.home: str(home.path)}
    old = manifest.user_folder
    if not (old.startswith(manifest.home + os.sep) or os.path.isdir(old)):
        with suppress(Problem, OSError):
            if not staged.settings.read().user_folder:
                default = default_user_folder(staged.account())
                default.mkdir(parents=True, exist_ok=True)
                places[old] = Moves({str(staged.home.path): str(home.path)})(str(default))
    return Moves(places)


async def settle_in(home: Home, staged: Installation, manifest: Manifest | None) -> tuple[int, int]:
    """How many conversations there are, and how many of their runs had to be stopped."""
    runs, row = Runs(staged, (), serving=False), tables.conversations.c

    def free(connection: Connection) -> list[tuple[str, str, str]]:
        connection.execute(tables.commands.delete())
        connection.execute(tables.conversations.update().values(holder=None))
        return [tuple(found) for found in connection.execute(select(row.id, row.owner, row.status))]

    conversations = await staged.database.run(free)
    under_way = [(id, owner) for id, owner, status in conversations if status in UNDER_WAY]
    for id, owner in under_way:
        await _stop(runs, Conversations(staged.account(owner)), id)
    if manifest:
        moves = await asyncio.to_thread(_moves, home, staged, manifest)
        for user in await staged.database.run(lambda c: c.scalars(select(tables.users.c.id)).all()):
            account = staged.account(user)
            await repoint(runs, account, await working_in(account, moves), moves, with_grants=True)
    await runs.close()
    return len(conversations), len(under_way)


def _present(home: Home, query: str) -> list[tuple[str, str, str]]:
    """The database that is being replaced may be past reading."""
    with suppress(sqlite3.Error), closing(connect(home.database)) as connection:
        return connection.execute(query).fetchall()
    return []


def _opened(vault: Vault, sealed: str) -> str | None:
    with suppress(Problem):
        return vault.unseal(sealed)
    return None


def take_over_credentials(home: Home, staged: Home, manifest: Manifest | None, brought: Secrets) -> list[str]:
    """Whoever is signed in stays so, and no secret is lost for one that cannot be read. Names the missing."""
    vault, missing = Vault(home), []
    secrets = "SELECT owner, name, sealed FROM secrets"
    present = {(owner, name): sealed for owner, name, sealed in _present(home, secrets)}
    with closing(connect(staged.database)) as connection:
        connection.executescript("PRAGMA secure_delete=ON; BEGIN; DELETE FROM sessions")
        connection.executemany(
            "INSERT INTO sessions (digest, owner, expires_at) SELECT ?1, id, ?3 FROM users WHERE id = ?2",
            _present(home, "SELECT digest, owner, expires_at FROM sessions"),
        )
        for owner, name, sealed in connection.execute(secrets).fetchall():
            if secret := brought.vault.get(owner, {}).get(name):
                sealed = vault.seal(secret)
            elif _opened(vault, sealed) is None:
                sealed = present.get((owner, name))
            own = " WHERE owner = ? AND name = ?"
            if sealed:
                connection.execute("UPDATE secrets SET sealed = ?" + own, (sealed, owner, name))
            else:
                connection.execute("DELETE FROM secrets" + own, (owner, name))
                missing.append(name.partition("#")[0])
        connection.execute("COMMIT")
    for part in parts(staged.path):
        if manifest and part in manifest.files:
            if whole := brought.files.get(part) or _opened(vault, manifest.files[part]):
                write_atomically(staged.path / part, b64decode(whole), private=True)
            else:
                missing.append(part.rpartition("/")[2])
    return list(dict.fromkeys(missing))
