"""What the desktop app shows outside its window, and how it is joined to the system."""

from typing import Literal

from deskhand.protocol.shape import Shape, Words


class Announcement(Shape):
    """Worth telling a user who is not looking. It replaces any earlier one of its conversation."""

    id: str
    conversation: str
    title: Words
    body: Words


class Activity(Shape):
    """`withdrawn` is a conversation whose announcement is no longer true."""

    running: int
    waiting: int
    announcement: Announcement | None = None
    withdrawn: str | None = None


class ShellCommand(Shape):
    """The `deskhand` command. `foreign` is a file at its `path` that the app did not write.

    `found` is what a terminal runs by that name, if that is another program.
    """

    state: Literal["absent", "installed", "foreign"]
    path: str
    folder: str
    on_path: bool
    found: str | None


class DesktopSetup(Shape):
    starts_at_login: bool
    command: ShellCommand
