"""What a tool call would do to the world, and how to show it."""

from typing import Annotated, Literal

from pydantic import Field

from deskhand.protocol.shape import Shape, Words


class Diff(Shape):
    """`patch` holds unified-diff hunks without file headers; `cut` says that it was shortened."""

    kind: Literal["diff"] = "diff"
    path: str
    patch: str
    added: int
    removed: int
    cut: bool = False


class Command(Shape):
    """`exit_code` is set once the command has exited by itself. `confined` if it runs in the sandbox."""

    kind: Literal["command"] = "command"
    text: str
    language: str
    exit_code: int | None = None
    confined: bool = False


class Line(Shape):
    label: Words
    value: str


class Letter(Shape):
    """Exactly what would be handed to someone else: named values, then a text."""

    kind: Literal["letter"] = "letter"
    lines: list[Line] = Field(default_factory=list)
    text: str = ""


Preview = Annotated[Diff | Command | Letter, Field(discriminator="kind")]


EffectKind = Literal[
    "read",
    "write",
    "delete",
    "execute",  # a command in the sandbox
    "unconfined",  # a command outside it
    "connect",  # a public host
    "connect_private",  # a loopback, private or metadata address, and its port
    "visit",  # reading a page of a public host
    "interact",  # clicking, typing or running a script on a site, in the browser
    "unprotected",  # changing a path that undo cannot cover
    "push",  # sending commits to a remote's branch
    "sign_in",  # reading from a remote with the user's credentials
    "discard",  # dropping edits or commits that git keeps nowhere else
    "send",  # posting or mailing something that other people will see
    "external",  # a tool of one of the user's own MCP servers or plugins, whose effects are unknown
    "external_project",  # such a tool that a workspace brought
    "tool",  # calling a tool at all
]


class Effect(Shape):
    """`target` is a resolved absolute path, a command, a host or a tool's name.

    `why` is shown with a request for it. Approving a `lasting` one holds at least for the conversation.
    A visit is `known` if its address came from the user or from a page, and not from the model.
    A private connection is `reading` if it only loads a page, which Plan mode may ask to do.
    """

    kind: EffectKind
    target: str
    preview: Preview | None = None
    why: Words | None = None
    lasting: bool = False
    known: bool = False
    reading: bool = False
