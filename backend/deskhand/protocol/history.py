"""Going back over a conversation. A `message` is the number of a `user_message` or an `assistant_message`."""

from typing import Literal

from pydantic import Field

from deskhand.protocol.changes import ChangedFile, FileConflict, Uncovered
from deskhand.protocol.messages import Attachment
from deskhand.protocol.shape import Mode, Shape


class LaterChanges(Shape):
    """The file changes since some event that are not undone. `expired` if some no longer can be."""

    files: list[ChangedFile] = Field(default_factory=list)
    expired: bool = False
    head_moved: bool = False


class UndoneChanges(Shape):
    """`unconfirmed` may be someone else's changes, and `failed` could not be restored."""

    restored: list[str] = Field(default_factory=list)
    conflicts: list[FileConflict] = Field(default_factory=list)
    unconfirmed: list[str] = Field(default_factory=list)
    failed: list[Uncovered] = Field(default_factory=list)
    expired: bool = False


class RewindPreview(Shape):
    """The user's message that a rewind or a retry goes back to, and how many of theirs follow it."""

    message: int
    text: str
    attachments: list[Attachment]
    later_messages: int
    changes: LaterChanges


class RewindRequest(Shape):
    """Without `message`, the user's last; a reply stands for the message that it answers.

    With `files`, the changes made since are undone, the uncertain ones only if `uncertain` confirms them.
    """

    message: int | None = None
    files: bool = False
    uncertain: bool = False


class RewindResult(Shape):
    """`text` and `attachments` are those of the message that was taken back."""

    text: str
    attachments: list[Attachment]
    files: UndoneChanges | None


class RetryRequest(RewindRequest):
    """`text` takes the place of the message's own. The mode and limits are those that it was sent with."""

    text: str | None = None
    mode: Mode | None = None
    model: str | None = None
    origin: Literal["app", "cli", "api"] = "api"
    environment: dict[str, str] | None = None


class RetryResult(Shape):
    """Follow the conversation's events after number `after` to see the run."""

    conversation: str
    after: int
    files: UndoneChanges | None


class ForkRequest(Shape):
    """Without `message`, the whole conversation."""

    message: int | None = None
