"""Plugins as the Plugins page sees them, and what passes between a plugin's frame and the backend."""

from typing import Literal

from pydantic import Field, JsonValue

from deskhand.protocol.events import Event
from deskhand.protocol.shape import Shape, Words

Surface = Literal["tab", "card", "composer"]
SettingValue = bool | int | float | str


class PluginPermission(Shape):
    """`new` unless the user has agreed to it before."""

    name: str
    text: Words
    new: bool


class PluginSetting(Shape):
    """A secret has no `value`, only `is_set`."""

    name: str
    type: Literal["string", "number", "integer", "boolean"]
    title: Words
    description: Words | None
    choices: list[str]
    minimum: float | None
    maximum: float | None
    secret: bool
    value: SettingValue | None
    is_set: bool


class PluginAbout(Shape):
    """`python` if it has a Python part, which is trusted code."""

    id: str
    name: Words
    version: str = ""
    description: Words | None = None
    surfaces: list[Surface] = Field(default_factory=list)
    permissions: list[PluginPermission] = Field(default_factory=list)
    python: bool = False


class PluginInfo(PluginAbout):
    """In `review` it has changed since it was approved, and does not run. `problem` says how.

    One that is `on` has a `problem` if a hook has failed. A `linked` one runs from its author's folder.
    """

    state: Literal["on", "off", "review", "broken"]
    enabled: bool
    problem: Words | None
    origin: Literal["shipped", "installed", "linked"]
    folder: str
    settings: list[PluginSetting]


class PluginSource(Shape):
    """The full path of a folder or ZIP file, a ZIP file's address, or a git address."""

    source: str = Field(max_length=4096)


class PluginFile(Shape):
    path: str
    size: int


class PluginPreview(PluginAbout):
    """`replaces` is the version that is installed under this id."""

    package: str
    digest: str
    files: list[PluginFile]
    replaces: str | None


class PluginInstall(Shape):
    """Of the preview that the user agreed to. With `link`, it runs from that folder instead of a copy."""

    package: str
    digest: str
    link: str | None = None


class PluginChange(Shape):
    """A shipped plugin is turned on with the `permissions` that the user was shown. Null resets a setting."""

    enabled: bool | None = None
    permissions: list[str] = Field(default_factory=list)
    settings: dict[str, SettingValue | None] = Field(default_factory=dict)


class PluginCard(Event):
    """A card in the transcript, which the plugin's page draws from `data`."""

    type: Literal["plugin_card"] = "plugin_card"
    plugin: str
    data: JsonValue = None
