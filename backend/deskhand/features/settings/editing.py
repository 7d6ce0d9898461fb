"""Changing the settings, going back to an earlier version, and hearing of edits."""

import asyncio
import contextlib
import tomllib
from collections.abc import AsyncGenerator, Callable

from deskhand.base.files import write_atomically
from deskhand.base.problems import NotFound
from deskhand.base.settings import Reading, Settings, SettingsFile, parse, validate
from deskhand.base.settings_text import Invalid, decode
from deskhand.features.settings.changes import changes
from deskhand.features.settings.values import Values, without_secrets, written
from deskhand.protocol.settings import GeneralSettings, SettingsState, SettingsVersion
from deskhand.runtime.feature import Viewer
from deskhand.runtime.rights import is_administrator

LOOK_SECONDS = 0.5


def state(file: SettingsFile, *, can_change: bool) -> SettingsState:
    reading = file.look()
    values = without_secrets(reading.settings.model_dump(exclude_none=True)) if reading.settings else None
    return SettingsState(
        path=str(file.path),
        values=values,
        general=GeneralSettings(**values) if values else None,
        fault=reading.fault.words if reading.fault else None,
        can_change=can_change,
    )


def update(file: SettingsFile, wanted: Callable[[Values], Values]) -> None:
    """`wanted` makes the new values from those that the file holds while it is locked."""

    def make(reading: Reading) -> bytes:
        source = reading.source_to_edit()
        values = wanted(tomllib.loads(source))
        validate(values)
        return written(source, values).encode()

    file.rewrite(make)


def earlier_versions(file: SettingsFile) -> list[SettingsVersion]:
    reading, found = file.look(), []
    for id in file.versions.newest_first():
        if (data := file.versions.read(id)) != reading.data:
            with contextlib.suppress(Invalid):
                differences = changes(reading.settings or Settings(), parse(decode(data)))
                found.append(SettingsVersion(id=str(id), at=id / 1e6, changes=differences))
    return found


def restore(file: SettingsFile, version: str | None) -> None:
    """A broken file is kept beside the new one, as it may hold work that no version has."""

    def make(reading: Reading) -> bytes:
        if reading.data is None or (version is None and not reading.fault):
            return reading.source_to_edit().encode()
        ids = [id for id in file.versions.newest_first() if version in (None, str(id))]
        data = file.versions.read(ids[0]) if ids else b"" if version is None else None
        if data is None:
            raise NotFound(
                "That version of the settings is not kept; see `deskhand config versions`.",
                "没有保留该版本的设置，请查看 `deskhand config versions`。",
            )
        if reading.fault:
            write_atomically(file.path.with_suffix(".toml.broken"), reading.data, private=True)
        return data

    file.rewrite(make)


async def edits(viewer: Viewer) -> AsyncGenerator[Values]:
    """The state at once, and again after each change, whoever made it."""
    file, shown = viewer.runs.installation.settings, None
    while True:
        if (reading := file.look()) is not shown:
            shown = reading
            yield state(file, can_change=await is_administrator(viewer.account)).model_dump(mode="json")
        await asyncio.sleep(LOOK_SECONDS)
