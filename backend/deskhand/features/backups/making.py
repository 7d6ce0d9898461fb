"""Making a backup, and listing those in the backups folder."""

import os
import sqlite3
import time
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path

from deskhand.base import sealing, swapping
from deskhand.base.account import Account, Installation
from deskhand.base.home import Home
from deskhand.base.problems import Problem
from deskhand.base.settings_text import Invalid, decode, load
from deskhand.base.snapshots import connect
from deskhand.features.backups.contents import add_all
from deskhand.features.mcp.service import without_typed_secrets
from deskhand.features.settings.service import without_secrets
from deskhand.guard.checkpoints.copying import sync_folder
from deskhand.protocol.backups import Backup, BackupRequest
from deskhand.runtime.backups.archive import Manifest, Secrets, Writer, manifest_of
from deskhand.runtime.backups.integrity import mend
from deskhand.runtime.backups.parts import refuse_other_databases, stores
from deskhand.runtime.backups.restoring import busy, is_replaced_data, lock_of
from deskhand.runtime.placing import user_folder


def described(home: Home, path: Path) -> Backup:
    status = path.stat()
    if is_replaced_data(home, path):
        return Backup(
            name=path.name, path=str(path), kind="replaced", at=status.st_mtime, size=None, sealed=False
        )
    manifest = manifest_of(path)
    sealed = manifest.sealed is not None
    return Backup(
        name=path.name, path=str(path), kind="backup", at=manifest.at, size=status.st_size, sealed=sealed
    )


def listed(home: Home) -> list[Backup]:
    found = []
    for path in home.backups.glob("[!.]*"):
        with suppress(Problem, OSError):
            if path.suffix != ".db":
                found.append(described(home, path))
    return sorted(found, key=lambda backup: backup.at, reverse=True)


def _target(home: Home, chosen: str | None) -> Path:
    target = Path(os.path.realpath(home.backups / (chosen or "")))
    if target.is_dir():
        target /= f"deskhand-backup-{time.strftime('%Y%m%d-%H%M%S')}.zip"
    if target.is_relative_to(home.path) and target.parent != home.backups:
        raise Problem(
            f"A backup cannot be saved among the data that it holds; choose a place outside {home.path}.",
            f"备份不能保存在它所包含的数据之中，请选择 {home.path} 以外的位置。",
        )
    try:
        if target.exists() and target.stat().st_size:
            manifest_of(target)
    except Problem:
        raise Problem(
            f"{target} exists and is not a backup that this version made; choose another name.",
            f"{target} 已存在，且不是此版本创建的备份，请换一个名称。",
        ) from None
    return target


def _public_settings(path: Path) -> bytes | None:
    """None if it has no secrets. A broken file may have some."""
    import tomlkit

    try:
        values = load(decode(path.read_bytes()))
    except Invalid:
        return b""
    public = without_secrets(values)
    return None if public == values else tomlkit.dumps(public).encode()


def _public(home: Home) -> dict[str, bytes]:
    """Stand-ins for the files that have secrets in them."""
    cleaners = {"config.toml": _public_settings, "users/*/mcp.json": without_typed_secrets}
    return {
        path.relative_to(home.path).as_posix(): data
        for pattern, clean in cleaners.items()
        for path in home.path.glob(pattern)
        if path.is_file() and (data := clean(path)) is not None
    }


def _secrets(installation: Installation, files: dict[str, str]) -> Secrets:
    secrets = Secrets(files=files)
    with closing(connect(installation.home.database)) as connection:
        for owner, name, sealed in connection.execute("SELECT owner, name, sealed FROM secrets").fetchall():
            secrets.vault.setdefault(owner, {})[name] = installation.vault.unseal(sealed)
    return secrets


def _cleanings(home: Home) -> list[object]:
    times = []
    for path in stores(home.path):
        with closing(connect(path)) as connection:
            times += connection.execute("SELECT cleaned FROM totals").fetchall()
    return times


def _write(account: Account, scratch: Path, passphrase: str | None) -> None:
    installation, home = account.installation, account.installation.home
    public = _public(home)
    whole = {name: b64encode((home.path / name).read_bytes()).decode() for name in public}
    manifest = Manifest(at=time.time(), home=str(home.path), user_folder=str(user_folder(account)))
    manifest.files = {name: installation.vault.seal(text) for name, text in whole.items()}
    if passphrase is not None:
        manifest.sealed = sealing.seal(_secrets(installation, whole).model_dump_json(), passphrase)
    with open(scratch, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        writer = Writer(file)
        with writer.zip:
            add_all(writer, home, public)
            writer.finish(manifest)
        file.flush()
        os.fsync(file.fileno())


def _refuse_damage(home: Home) -> None:
    """A backup that cannot be restored must not take the place of one that can."""
    for path in (home.database, *stores(home.path)):
        if fault := mend(home, path)[1]:
            raise Problem(
                f"{path} is damaged ({fault}), so no backup was made; `deskhand doctor` shows the way out.",
                f"{path} 已损坏（{fault}），未创建备份，可用 `deskhand doctor` 查看解决办法。",
            )


def make(account: Account, request: BackupRequest) -> Backup:
    refuse_other_databases()
    home = account.installation.home
    home.backups.mkdir(mode=0o700, exist_ok=True)
    target, lock = _target(home, request.path), lock_of(home)
    scratch = target.with_name(f".{target.name}.tmp")
    if not lock.acquire(wait=1):
        raise busy()
    try:
        with closing(swapping.hold(home)):
            _refuse_damage(home)
            before = None
            # A clean-up of the checkpoints meanwhile may have removed files that the copied rows name.
            while before != (before := _cleanings(home)):
                scratch.unlink(missing_ok=True)
                _write(account, scratch, request.passphrase)
        os.replace(scratch, target)
        sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        cause = f"{error.strerror}: {error.filename or target}" if isinstance(error, OSError) else error
        raise Problem(
            f"The backup failed ({cause}); check the place, its free space and its permissions.",
            f"备份失败（{cause}），请检查该位置及其剩余空间和权限。",
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()
        lock.release()
    return described(home, target)
