"""One user's plugins: where each lies, what was agreed to, and whether it may run. This reads the disk."""

import contextlib
import hashlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field, RootModel, ValidationError

from deskhand.base import packages
from deskhand.base.account import Account
from deskhand.base.entries import Entry
from deskhand.base.files import write_atomically
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import NotFound, Problem
from deskhand.features.plugins import RECORDS, manifest
from deskhand.features.plugins.manifest import Manifest
from deskhand.protocol.plugins import SettingValue
from deskhand.protocol.shape import Shape

SHIPPED = Path(__file__).resolve().with_name("shipped")
MOST_FILES = 2000
MOST_BYTES = 20_000_000

WANTS_MORE = Problem(
    "This plugin now asks for more than you agreed to; review it on the Plugins page.",
    "此插件现在要求的权限多于你同意过的，请在“插件”页面中审核。",
)
CHANGED = Problem(
    "This plugin's files have changed since you approved them; review it on the Plugins page.",
    "此插件的文件在你批准后发生了变化，请在“插件”页面中审核。",
)
TOO_LARGE = Problem(
    f"A plugin holds at most {MOST_FILES:,} files and 20 MB; leave out what it does not need.",
    f"插件最多包含 {MOST_FILES:,} 个文件、20 MB，请去掉不需要的内容。",
)
OFF = Problem(
    "This plugin is off; turn it on under Settings, Plugins.", "此插件已关闭，请在“设置”的“插件”中开启。"
)


class Record(Shape):
    """`files` has the SHA-256 of each approved file. Of a `link`ed folder, only Python needs approval."""

    enabled: bool = False
    version: str = ""
    permissions: list[str] = Field(default_factory=list)
    files: dict[str, str] = Field(default_factory=dict)
    link: str | None = None
    settings: dict[str, SettingValue] = Field(default_factory=dict)
    secrets: list[str] = Field(default_factory=list)


class _Records(RootModel[dict[str, Record]]):
    pass


@dataclass(frozen=True)
class Plugin:
    """Without a `manifest`, the `problem` says why it cannot be read."""

    id: str
    origin: Literal["shipped", "installed", "linked"]
    folder: Path
    record: Record
    manifest: Manifest | None
    problem: Problem | None

    def running(self) -> Manifest:
        if self.problem or not (self.manifest and self.record.enabled):
            raise (self.problem or OFF).with_traceback(None)
        return self.manifest


def shipped() -> dict[str, Path]:
    return {found.parent.name: found.parent for found in sorted(SHIPPED.glob(f"*/{manifest.NAME}"))}


def listing(folder: Path) -> list[Entry]:
    entries = list(itertools.islice(packages.entries(folder), MOST_FILES + 1))
    if len(entries) > MOST_FILES or sum(entry.size for entry in entries) > MOST_BYTES:
        raise TOO_LARGE.with_traceback(None)
    return entries


def needs_approval(file: str, *, linked: bool) -> bool:
    return not linked or file.endswith(".py")


class Shelf:
    def __init__(self, account: Account) -> None:
        self.account = account
        self.folder = account.folder / "plugins"
        self._file = account.folder / RECORDS

    def records(self) -> dict[str, Record]:
        try:
            return _Records.model_validate_json(self._file.read_bytes()).root
        except FileNotFoundError:
            return {}
        except ValidationError:
            raise Problem(
                f"{self._file} is damaged; delete it, and install your plugins again.",
                f"{self._file} 已损坏，请删除它并重新安装插件。",
            ) from None

    @contextlib.contextmanager
    def editing(self) -> Iterator[dict[str, Record]]:
        with ProcessLock(self.account.installation.home.locks.with_name("plugins.lock")):
            yield (records := self.records())
            if records:
                write_atomically(
                    self._file, _Records(records).model_dump_json(indent=2).encode(), private=True
                )
            else:
                self._file.unlink(missing_ok=True)

    def all(self) -> list[Plugin]:
        records = self.records()
        # The record of a plugin that Deskhand no longer ships has no files.
        ids = [*shipped(), *sorted(id for id, record in records.items() if record.files or record.link)]
        return [self._plugin(id, records.get(id, Record()), verify=True) for id in dict.fromkeys(ids)]

    def get(self, id: str, *, verify: bool = True) -> Plugin:
        """To `verify` is to read all of its files."""
        record = self.records().get(id)
        if record is None and id not in shipped():
            raise NotFound(
                f"The plugin {id[:40]} is not installed; install it under Settings, Plugins.",
                f"插件 {id[:40]} 未安装，请在“设置”的“插件”中安装。",
            )
        return self._plugin(id, record or Record(), verify=verify)

    def _plugin(self, id: str, record: Record, *, verify: bool) -> Plugin:
        origin: Literal["shipped", "installed", "linked"] = "linked" if record.link else "installed"
        folder = Path(record.link) if record.link else self.folder / id
        if not (record.link or record.files):
            origin, folder = "shipped", SHIPPED / id
        try:
            read = manifest.read(folder)
            problem = (
                WANTS_MORE if record.enabled and not set(read.wants) <= set(record.permissions) else None
            )
            if read.id != id or (verify and origin != "shipped" and not _is_as_approved(folder, record)):
                problem = problem or CHANGED
        except Problem as fault:
            return Plugin(id, origin, folder, record, None, fault)
        return Plugin(id, origin, folder, record, read, problem)


def _is_as_approved(folder: Path, record: Record) -> bool:
    try:
        names = [
            entry.name for entry in listing(folder) if needs_approval(entry.name, linked=bool(record.link))
        ]
        return {
            name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names
        } == record.files
    except OSError:
        return False
