"""A restore is unpacked, checked and migrated beside the data, and only then takes its place."""

import asyncio
import itertools
import os
import time
from contextlib import closing
from pathlib import Path

from deskhand.base import sealing, swapping
from deskhand.base.account import Installation
from deskhand.base.database import Unreadable
from deskhand.base.home import Home
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict
from deskhand.base.snapshots import need_room
from deskhand.base.trees import copy_tree, remove_tree
from deskhand.protocol.backups import Restored
from deskhand.runtime.backups import archive
from deskhand.runtime.backups.adopting import settle_in, take_over_credentials
from deskhand.runtime.backups.integrity import mend
from deskhand.runtime.backups.opening import refuse_newer_checkpoints
from deskhand.runtime.backups.parts import parts, refuse_other_databases, stores

REPLACED = "before-restore-"


def busy() -> Conflict:
    return Conflict(
        "A backup or a restore is already under way; wait for it to end.",
        "已有备份或恢复正在进行，请等待它结束。",
    )


def lock_of(home: Home) -> ProcessLock:
    """Held by whoever makes or restores a backup."""
    return ProcessLock(home.locks / "backup")


def is_replaced_data(home: Home, path: Path) -> bool:
    return path.parent == home.backups and path.name.startswith(REPLACED) and path.is_dir()


def _free_name(home: Home) -> str:
    stem = REPLACED + time.strftime("%Y%m%d-%H%M%S")
    names = (stem if count == 1 else f"{stem}-{count}" for count in itertools.count(1))
    return next(name for name in names if not (home.backups / name).exists())


class Restore:
    """`prepare` changes nothing in use. `apply` needs the backend closed. Both block, and `close` follows."""

    def __init__(self, home: Home) -> None:
        refuse_other_databases()
        self._home, self._staged, self._lock = home, Home(home.restoring), lock_of(home)
        if not self._lock.acquire(wait=1):
            raise busy()
        self._kept = _free_name(home)

    def prepare(self, source: Path, passphrase: str | None) -> Restored:
        home, staged = self._home, self._staged
        source = Path(os.path.realpath(home.backups / source))
        remove_tree(staged.path)
        staged.create()
        manifest, secrets = None, archive.Secrets()
        if is_replaced_data(home, source):
            need_room(staged.path, sum(path.lstat().st_size for path in source.rglob("*")))
            try:
                copy_tree(source, staged.path, merge=True)
            except OSError as error:
                raise archive.unreadable(source, error) from error
        else:
            manifest = archive.manifest_of(source)
            if passphrase and manifest.sealed:
                secrets = archive.Secrets.model_validate_json(sealing.unseal(manifest.sealed, passphrase))
            archive.extract(source, staged.path)
        self._verify(source)
        try:
            with closing(Installation(staged)) as installation:
                conversations, stopped = asyncio.run(settle_in(home, installation, manifest))
        except Unreadable as error:
            raise archive.damaged(source) from error
        return Restored(
            at=manifest.at if manifest else source.stat().st_mtime,
            conversations=conversations,
            stopped=stopped,
            kept=str(home.backups / self._kept),
            missing=take_over_credentials(home, staged, manifest, secrets),
        )

    def _verify(self, source: Path) -> None:
        staged = self._staged
        refuse_newer_checkpoints(staged.path)
        if not (staged.database.is_file() and staged.database.stat().st_size):
            raise archive.damaged(source)
        if any(mend(staged, path)[1] for path in (staged.database, *stores(staged.path))):
            raise archive.damaged(source)

    def apply(self) -> None:
        swapping.swap(self._home, self._kept, parts(self._home.path), parts(self._staged.path))

    def close(self) -> None:
        if not swapping.is_unfinished(self._home):
            remove_tree(self._staged.path)
        self._lock.release()
