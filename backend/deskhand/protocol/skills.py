"""Skills, and where they come from."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.shape import Shape, Words

SkillPlace = Literal["user", "workspace", "built_in"]


class SkillInfo(Shape):
    """`path` tells apart skills of one name. One that is `shadowed` gives way to another of them."""

    name: str
    description: Words
    place: SkillPlace
    path: str
    triggers: list[str]
    enabled: bool
    shadowed: bool
    for_model: bool
    for_user: bool
    fault: Words | None


class SkillFile(Shape):
    path: str
    size: int


class SkillDetail(Shape):
    """`text` is the whole of the main file, which comes first in `files`."""

    skill: SkillInfo
    text: str
    version: str
    files: list[SkillFile]


class SkillFileText(Shape):
    """`text` is None for a file that is not text. It is `cut` if the file goes on."""

    text: str | None
    cut: bool


class NewSkill(Shape):
    name: str = Field(max_length=64)
    description: str = Field(max_length=1024)
    triggers: str = Field("", max_length=1024)
    instructions: str


class SkillEdit(Shape):
    """`version` is that of the text which was edited."""

    text: str
    version: str


class SkillSwitch(Shape):
    enabled: bool


class SkillSource(Shape):
    source: str = Field(min_length=1, max_length=4096)


class OfferedSkill(Shape):
    """The paths of `files` start at the source's top. It `replaces` one of the user's own."""

    name: str
    description: Words
    fault: Words | None
    replaces: bool
    files: list[SkillFile]


class SkillOffer(Shape):
    """What a source holds, fetched but not installed."""

    id: str
    digest: str
    warning: Words | None
    skills: list[OfferedSkill]


class SkillChoice(Shape):
    digest: str
    names: list[str] = Field(min_length=1)


class HubSkill(Shape):
    source: str
    title: str
    summary: str
