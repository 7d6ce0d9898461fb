"""What a tool call would do to the world, and how to show it."""

from typing import Annotated, Literal

from pydantic import Field

from deskhand.protocol.shape import Shape


class Diff(Shape):
    """`patch` holds unified-diff hunks without file headers; `cut` says that it was shortened."""

    kind: Literal["diff"] = "diff"
    path: str
    patch: str
    added: int
    removed: int
    cut: bool = False


class Command(Shape):
    """`exit_code` is set once the command has exited by itself."""

    kind: Literal["command"] = "command"
    text: str
    language: str
    exit_code: int | None = None


Preview = Annotated[Diff | Command, Field(discriminator="kind")]


class Effect(Shape):
    """`target` is a resolved absolute path, or the command to execute."""

    kind: Literal["read", "write", "delete", "execute"]
    target: str
    preview: Preview | None = None
