"""A file of the workspace, as its preview needs it."""

from typing import Literal

from deskhand.protocol.shape import Shape

FileKind = Literal["text", "markdown", "html", "diagram", "table", "image", "pdf", "audio", "video", "other"]


class FileFacts(Shape):
    """`stamp` changes whenever the file does. `editable` text is small enough to be read whole."""

    path: str
    kind: FileKind
    size: int
    stamp: str
    editable: bool = False


class FileText(Shape):
    """Every line of `text` ends in a plain newline, whatever the file has. `version` names the bytes."""

    text: str
    version: str


class SaveText(Shape):
    """Refused unless the file is still at `version`. Null saves over whatever is there."""

    text: str
    version: str | None


class FileRow(Shape):
    """A record of a table, or a line in one cell. The further rows of a long line have no number."""

    number: int | None
    cells: list[str]


class FileRows(Shape):
    """`total` is an estimate unless `counted`. `cut` says that a long cell or a wide record was shortened."""

    rows: list[FileRow]
    total: int
    counted: bool
    cut: bool


class FrameAddress(Shape):
    url: str
