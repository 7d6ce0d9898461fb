"""`config.toml`: read when it is needed, so that an edit applies to the next run."""

import tomllib
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from deskhand.base.files import write_atomically
from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.protocol.local_models import DownloadSettings
from deskhand.protocol.models import ModelOptions, ProviderSettings, RoleSettings
from deskhand.protocol.safety import SafetySettings
from deskhand.protocol.shape import Mode
from deskhand.protocol.spending import BudgetSettings


class Settings(SafetySettings):
    model: str | None = None
    mode: Mode = "execute"
    max_steps: int = Field(default=500, ge=1)
    providers: dict[str, ProviderSettings] = Field(default_factory=dict)
    models: dict[str, ModelOptions] = Field(default_factory=dict)
    roles: RoleSettings = Field(default_factory=RoleSettings)
    budget: BudgetSettings = Field(default_factory=BudgetSettings)
    downloads: DownloadSettings = Field(default_factory=DownloadSettings)
    second_opinion: bool = True
    titles: bool = True
    # Where conversations without a folder get one.
    user_folder: str | None = None
    discard_images: bool = False


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last: tuple[bytes, Settings] | None = None

    def read(self) -> Settings:
        """Policy reads it for every call, so the result is shared: copy it before changing it."""
        data = self._data()
        if self._last is None or self._last[0] != data:
            self._last = data, self._parse(self._decode(data))
        return self._last[1]

    def change(self, edit: Callable[[MutableMapping[str, Any]], None]) -> None:
        """Keeps the user's comments and layout."""
        import tomlkit

        source = self._decode(self._data())
        self._parse(source)
        document = tomlkit.parse(source)
        edit(document)
        source = tomlkit.dumps(document)
        self._parse(source)
        write_atomically(self.path, source.encode())

    def _data(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise self._broken(str(error.strerror)) from error

    def _decode(self, data: bytes) -> str:
        text = Text.decode(data)
        if text is None:
            raise self._broken("not text")
        return text.content

    def _parse(self, source: str) -> Settings:
        try:
            return Settings.model_validate(tomllib.loads(source))
        except tomllib.TOMLDecodeError as error:
            raise self._broken(str(error)) from error
        except ValidationError as error:
            first = error.errors()[0]
            fault = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
            raise self._broken(f"{'.'.join(map(str, first['loc']))}: {fault}") from error

    def _broken(self, cause: str) -> Problem:
        return Problem(
            f"The settings file {self.path} is broken ({cause}); correct it or delete it.",
            f"设置文件 {self.path} 有误（{cause}），请更正或删除它。",
        )
