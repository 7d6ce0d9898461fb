"""`config.toml`: read when it is needed, so that an edit applies to the next run."""

import contextlib
import logging
import time
from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from deskhand.base.files import write_atomically
from deskhand.base.locks import ProcessLock
from deskhand.base.problems import Conflict, Problem
from deskhand.base.redaction import conceal
from deskhand.base.settings_text import Invalid, decode, invalid_value, load
from deskhand.base.versions import Versions
from deskhand.protocol.browser import BrowserSettings
from deskhand.protocol.github import GitHubSettings
from deskhand.protocol.local_models import DownloadSettings
from deskhand.protocol.models import ModelOptions, ProviderSettings, RoleSettings
from deskhand.protocol.safety import SafetySettings
from deskhand.protocol.shape import Mode
from deskhand.protocol.spending import BudgetSettings
from deskhand.protocol.web import WebSettings

# An editor may empty or remove the file for a moment while it saves.
SAVING_SECONDS = 0.1

log = logging.getLogger(__name__)
# Or a command that has no log file would print the fault a second time, and in English.
log.addHandler(logging.NullHandler())


class Settings(SafetySettings):
    model: str | None = None
    mode: Mode = "execute"
    max_steps: int = Field(default=500, ge=1)
    providers: dict[str, ProviderSettings] = Field(default_factory=dict)
    models: dict[str, ModelOptions] = Field(default_factory=dict)
    roles: RoleSettings = Field(default_factory=RoleSettings)
    budget: BudgetSettings = Field(default_factory=BudgetSettings)
    downloads: DownloadSettings = Field(default_factory=DownloadSettings)
    github: GitHubSettings = Field(default_factory=GitHubSettings)
    web: WebSettings = Field(default_factory=WebSettings)
    browser: BrowserSettings = Field(default_factory=BrowserSettings)
    second_opinion: bool = True
    titles: bool = True
    # Where conversations without a folder get one.
    user_folder: str | None = None
    discard_images: bool = False


def parse(source: str, ignoring: str | None = None) -> Settings:
    try:
        return Settings.model_validate({key: value for key, value in load(source).items() if key != ignoring})
    except ValidationError as error:
        raise invalid_value(error, source) from None


def validate(values: dict[str, Any]) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise invalid_value(error).as_refusal() from None


@dataclass(frozen=True)
class Reading:
    """`data` is None for an unreadable file. With a `fault`, `settings` are the last good ones, if any."""

    data: bytes | None
    seen: int
    settings: Settings | None
    fault: Problem | None = None

    def source_to_edit(self) -> str:
        """Refuses a broken file, since saving would write over the edit that broke it."""
        if self.fault:
            raise Conflict(f"Nothing was saved. {self.fault.en}", f"未保存。{self.fault.zh}")
        return decode(self.data)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.versions = Versions(path)
        self._last: Reading | None = None
        self._good: Reading | None = None

    def read(self) -> Settings:
        """Policy reads it for every call, so the result is shared: copy it before changing it."""
        reading = self.look()
        if reading.settings is None:
            assert reading.fault
            raise Problem(reading.fault.en, reading.fault.zh)
        return reading.settings

    def look(self) -> Reading:
        last, seen, data = self._last, time.time_ns() // 1000, self._data()
        if last and last.data and data == b"":
            time.sleep(SAVING_SECONDS)
            data = self._data()
        if last is None or last.data != data:
            self._last = last = self._take(data, seen)
        return last

    def change(self, edit: Callable[[MutableMapping[str, Any]], object]) -> None:
        """Keeps the user's comments and layout."""
        import tomlkit

        def edited(reading: Reading) -> bytes:
            document = tomlkit.parse(reading.source_to_edit())
            edit(document)
            return tomlkit.dumps(document).encode()

        self.rewrite(edited)

    def rewrite(self, make: Callable[[Reading], bytes]) -> None:
        """The lock holds off other Deskhand processes. An editor takes none, hence the second look."""
        with ProcessLock(self.path.with_name("locks") / "settings"):
            while True:
                before = self.look()
                data = make(before)
                try:
                    parse(decode(data))
                except Invalid as invalid:
                    raise invalid.as_refusal() from None
                if self._data() == before.data:
                    break
            if data != before.data:
                if before.data == b"":  # so that the very first save can be taken back too
                    self.versions.keep(b"", before.seen)
                write_atomically(self.path, data)
                self._last = self._take(data, time.time_ns() // 1000)

    def _data(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError:
            return None

    def _take(self, data: bytes | None, seen: int) -> Reading:
        try:
            settings = parse(decode(data))
        except Invalid as invalid:
            good = self._last_good()
            fault = self._broken(invalid, kept=good is not None)
            log.warning("%s", fault.en)
            return Reading(data, seen, good, fault)
        conceal(*(value for entry in settings.models.values() for value in entry.headers.values()))
        if data or self.versions.newest_first():
            self.versions.keep(data or b"", seen)
        self._good = Reading(data, seen, settings)
        return self._good

    def _last_good(self) -> Settings | None:
        """Another process may have seen a later one. The defaults never stand in for settings unseen."""
        for id in self.versions.newest_first()[:1]:
            if (not self._good or id > self._good.seen) and (data := self.versions.read(id)):
                with contextlib.suppress(Invalid):
                    return parse(decode(data))
        return self._good.settings if self._good else None

    def _broken(self, invalid: Invalid, *, kept: bool) -> Problem:
        en, zh = (
            ("the last good settings hold until you correct it", "更正之前将沿用上一次有效的设置")
            if kept
            else ("correct it or delete it", "请更正或删除它")
        )
        return Problem(
            f"The settings file {self.path} is broken ({invalid.en}); {en}.",
            f"设置文件 {self.path} 有误（{invalid.zh}），{zh}。",
        )
