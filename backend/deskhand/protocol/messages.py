"""The parts of a message."""

from typing import Literal

from deskhand.protocol.shape import Shape


class Attachment(Shape):
    """A file kept with the conversation. `file` is its name under the conversation's `files` route.

    A folder and an unpacked archive are folders there, with a `listing` for the model.
    """

    name: str
    file: str
    media_type: str
    kind: Literal["file", "folder", "archive"] = "file"
    size: int = 0
    files: int = 1
    listing: str = ""

    @property
    def is_image(self) -> bool:
        return self.media_type.startswith("image/")


class ToolCall(Shape):
    """`arguments` is the JSON text exactly as the model wrote it, which may be malformed."""

    id: str
    name: str
    arguments: str


class ToolSpec(Shape):
    name: str
    description: str
    parameters: dict[str, object]


class Usage(Shape):
    """Tokens as the provider counted them. `input` includes `cached` and `cache_written`."""

    input: int = 0
    cached: int = 0
    cache_written: int = 0
    output: int = 0
