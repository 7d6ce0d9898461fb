"""Reading `plugin.json`, and naming what is wrong with one."""

import math
import os
import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic.functional_validators import BeforeValidator

from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.features.plugins import permissions
from deskhand.protocol.plugins import SettingValue, Surface
from deskhand.protocol.shape import Words

NAME = "plugin.json"
MOST_BYTES = 100_000
MOST_CHARACTERS = 4000
# Nothing that could hide or reorder what is shown beside it, such as the permissions.
LINE = re.compile(r"(?=.*\S)[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]{1,300}")
KINDS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
}


def _in_both(text: object) -> Words:
    given = {"en": text} if isinstance(text, str) else text
    if isinstance(given, dict):
        en, zh = given.get("en"), given.get("zh", given.get("en"))
        if isinstance(en, str) and isinstance(zh, str) and LINE.fullmatch(en) and LINE.fullmatch(zh):
            return Words(en=en, zh=zh)
    raise ValueError('it must be one line of 1 to 300 characters, or {"en": ..., "zh": ...}')


def _known(permission: str) -> str:
    permissions.words(permission)
    return permission


Said = Annotated[Words, BeforeValidator(_in_both)]


class Strict(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid", strict=True)


class Setting(Strict):
    """The part of JSON Schema that a form can draw, and `secret`."""

    type: Literal["string", "number", "integer", "boolean"]
    title: Said | None = None
    description: Said | None = None
    default: SettingValue | None = None
    enum: list[str] = Field(default_factory=list, max_length=100)
    minimum: float | None = Field(default=None, allow_inf_nan=False)
    maximum: float | None = Field(default=None, allow_inf_nan=False)
    secret: bool = False

    def fits(self, value: object) -> bool:
        if type(value) not in KINDS[self.type]:
            return False
        if isinstance(value, int | float):
            least = -math.inf if self.minimum is None else self.minimum
            return abs(value) < 1e300 and least <= value <= (
                math.inf if self.maximum is None else self.maximum
            )
        return len(str(value)) <= MOST_CHARACTERS and (not self.enum or value in self.enum)

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if (self.secret or self.enum) and self.type != "string":
            raise ValueError("only a string can be secret or have an enum")
        if self.default is not None and (self.secret or not self.fits(self.default)):
            raise ValueError("the default does not fit the setting, and a secret has none")
        return self


class SettingsSchema(Strict):
    type: Literal["object"] = "object"
    properties: dict[Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,39}$")], Setting] = (
        Field(default_factory=dict, max_length=50)
    )


class Manifest(Strict):
    id: str = Field(pattern=r"^[a-z][a-z0-9-]{0,39}$")
    version: str = Field(pattern=r"^[0-9][0-9A-Za-z.+-]{0,39}$")
    name: Said | None = None
    description: Said | None = None
    entry: str | None = Field(default=None, pattern=r"^([\w-][\w .-]*/)*[\w-][\w .-]*\.html$")
    python: str | None = Field(default=None, pattern=r"^([A-Za-z_]\w*/)*[A-Za-z_]\w*\.py$")
    surfaces: list[Surface] = Field(default=["tab"])
    permissions: list[Annotated[str, AfterValidator(_known)]] = Field(default_factory=list, max_length=50)
    settings: SettingsSchema = Field(default_factory=SettingsSchema)

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.entry or self.python):
            raise ValueError("it needs an entry (an HTML file), a python file, or both")
        self.surfaces = list(dict.fromkeys(self.surfaces)) if self.entry else []
        self.permissions = list(dict.fromkeys(self.permissions))
        return self

    @property
    def title(self) -> Words:
        return self.name or Words(en=self.id, zh=self.id)

    @property
    def wants(self) -> list[str]:
        return [*self.permissions, *([permissions.PYTHON] if self.python else [])]


def faults(error: ValidationError) -> str:
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, e["loc"]))[:100], e["msg"].removeprefix("Value error, ")]))
        for e in error.errors()[:5]
    )


def _faulty(fault: str) -> Problem:
    return Problem(f"{NAME} is not valid ({fault}); correct it.", f"{NAME} 无效（{fault}），请修正。")


def read(folder: Path) -> Manifest:
    path = folder / NAME
    try:
        if not path.is_file():
            raise FileNotFoundError
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError:
        raise Problem(
            f"There is no {NAME} to read in {folder.name}; choose the folder that holds one.",
            f"{folder.name} 中没有可读取的 {NAME}，请选择包含它的文件夹。",
        ) from None
    if len(data) > MOST_BYTES:
        raise _faulty("it is larger than 100 KB")
    try:
        manifest = Manifest.model_validate_json(text.content if (text := Text.decode(data)) else data)
    except ValidationError as error:
        raise _faulty(faults(error)) from None
    for field, name in (("entry", manifest.entry), ("python", manifest.python)):
        if name and not os.path.isfile(folder / name):
            raise _faulty(f"{field}: {name[:100]} is not in the folder")
    return manifest
