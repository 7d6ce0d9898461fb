"""Projects, the order that conversations are kept in, and the user folder."""

from pydantic import ConfigDict, Field

from deskhand.protocol.shape import Mode, Shape

NAME_CHARACTERS = 100
TITLE_CHARACTERS = 200
INSTRUCTION_CHARACTERS = 50_000


class ProjectRequest(Shape):
    """Without a `name`, it is named after its folder."""

    model_config = ConfigDict(extra="forbid")

    folder: str = Field(min_length=1, max_length=4096)
    name: str = Field(default="", max_length=NAME_CHARACTERS)
    instructions: str = Field(default="", max_length=INSTRUCTION_CHARACTERS)
    model: str | None = Field(default=None, max_length=400)
    mode: Mode | None = None


class Project(Shape):
    """`missing` means that its folder is gone."""

    id: str
    name: str
    folder: str
    instructions: str
    model: str | None
    mode: Mode | None
    missing: bool = False


class ConversationChange(Shape):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    title: str | None = Field(default=None, max_length=TITLE_CHARACTERS)
    pinned: bool | None = None
    archived: bool | None = None


class UserFolder(Shape):
    """Where conversations without a folder get one. `folders` counts those that it holds."""

    path: str
    default: str
    folders: int


class UserFolderChoice(Shape):
    path: str = Field(min_length=1, max_length=4096)
