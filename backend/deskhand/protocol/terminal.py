"""What travels in the `terminal` live view."""

from typing import Annotated

from pydantic import Field

from deskhand.protocol.shape import Shape

Cells = Annotated[int, Field(ge=1, le=2000)]


class TerminalSize(Shape):
    columns: Cells = 80
    rows: Cells = 24


class TerminalOpen(Shape):
    """`size` is for a shell that has yet to start."""

    conversation: str
    id: str = Field(pattern=r"^[\w-]{1,40}$")
    size: TerminalSize = Field(default_factory=TerminalSize)


class TerminalInput(Shape):
    """`drawn` is the `end` of the last output on screen. More is sent only as that advances."""

    text: str = ""
    size: TerminalSize | None = None
    drawn: int | None = None


class TerminalOutput(Shape):
    """With `replay` the text is old: it replaces the screen, at that size, and its queries get no answer."""

    text: str
    end: int
    replay: TerminalSize | None = None
    exit_code: int | None = None


class TerminalPrograms(Shape):
    running: list[str]
