"""Files on their way into a conversation, and images on their way out."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.events import Event
from deskhand.protocol.shape import Shape


class UploadLimits(Shape):
    """For one message."""

    attachments: int
    files: int
    megabytes: int


class FolderFile(Shape):
    path: str = Field(min_length=1, max_length=4096)
    size: int = Field(ge=0)


class NewUpload(Shape):
    """A file of `size` bytes, or a folder of `files`. `beside` names the message's other uploads."""

    name: str = Field(min_length=1, max_length=255)
    size: int = Field(default=0, ge=0)
    files: list[FolderFile] | None = None
    beside: list[str] = Field(default_factory=list, max_length=1000)


class UploadCopy(Shape):
    """The `file` of an attachment that was sent in this conversation."""

    conversation: str
    file: str


class UploadInfo(Shape):
    """Once it is finished, `size` and `files` are those of an archive's contents."""

    id: str
    name: str
    kind: Literal["file", "image", "folder", "archive"]
    size: int
    files: int


class ImagesDiscarded(Event):
    """The images attached so far are no longer sent to the model, and these `files` are then deleted."""

    type: Literal["images_discarded"] = "images_discarded"
    files: list[str]
