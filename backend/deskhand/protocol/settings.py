"""The settings, their export and import, the status page and the log, as clients see them."""

from typing import Any, Literal

from pydantic import Field, JsonValue

from deskhand.protocol.resources import Conversation
from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Mode, Shape, Words

LARGEST_IMPORT = 1_000_000
Level = Literal["info", "warning", "error"]


class GeneralSettings(Shape):
    mode: Mode
    max_steps: int
    titles: bool
    second_opinion: bool
    discard_images: bool


class SettingsState(Shape):
    """`values` are all that are in force, without secrets.

    With a `fault` they are the last good ones. If there are none, nothing runs and they are absent.
    """

    path: str
    values: dict[str, Any] | None
    general: GeneralSettings | None
    fault: Words | None
    can_change: bool


class SettingsPatch(Editable):
    """`changes` is a JSON merge patch: what is left out stays, and null returns a key to its default."""

    changes: dict[str, JsonValue]


class SettingChange(Shape):
    """Values are shown without secrets. `caution` says how it loosens safety or where it sends data."""

    key: str
    before: str | None
    after: str | None
    caution: Words | None = None


class SettingsVersion(Shape):
    """`changes` are what restoring it would make."""

    id: str
    at: float
    changes: list[SettingChange]


class SettingsRestore(Editable):
    """Without a `version`, a broken file gives way to the last good settings, or to the defaults."""

    version: str | None = None


class ExportRequest(Editable):
    """With a `passphrase` the secrets are included, encrypted under it."""

    passphrase: str | None = Field(default=None, max_length=1000)


class SettingsExport(Shape):
    text: str


class ImportRequest(Editable):
    """Without `confirm` nothing changes. With the `digest` of a preview, exactly what that showed does."""

    text: str
    how: Literal["merge", "replace"] = "merge"
    passphrase: str | None = Field(default=None, max_length=1000)
    confirm: str | None = None


class ImportPreview(Shape):
    """`secrets` names those that would be stored. If `locked`, the file has some and no passphrase came."""

    changes: list[SettingChange]
    secrets: list[str]
    locked: bool
    digest: str


class BackendStatus(Shape):
    """`uptime` is in seconds, and absent for a command that found no backend serving."""

    version: str
    platform: str
    home: str
    uptime: float | None
    runs: list[Conversation]


class FeatureHealth(Shape):
    name: str
    detail: str
    problem: Words | None


class LogRecord(Shape):
    at: float
    level: Level
    conversation: str | None
    source: str
    message: str


class LogQuery(Editable):
    """`level` is the least that is shown. `after` is the `cursor` of an earlier page."""

    level: Level = "info"
    conversation: str | None = None
    limit: int = Field(default=200, ge=1, le=10_000)
    after: str | None = Field(default=None, pattern=r"^[0-9]{1,40}:[0-9]{1,15}$")


class LogPage(Shape):
    records: list[LogRecord]
    cursor: str


class Onboarding(Shape):
    done: bool
