"""The file tree, and the workspace tabs that the agent opens. Paths are relative to the workspace."""

from typing import Annotated, Literal

from pydantic import Field

from deskhand.protocol.events import Event
from deskhand.protocol.shape import Shape

GivenPath = Annotated[str, Field(max_length=4096)]
Mark = Literal["read", "changed"]
TabKind = Literal["file", "diff", "files", "changes"]


class FolderListing(Shape):
    """Names in natural order. `links` are those among them that are links, and `more` were left out.

    `stamp` changes with the names. `trash` says whether the system has one for what is deleted.
    """

    folders: list[str]
    files: list[str]
    links: list[str]
    more: int
    stamp: str
    trash: bool


class WatchedFolders(Shape):
    conversation: str
    folders: list[GivenPath] = Field(max_length=1000)


class FolderNews(Shape):
    """`paths` were written, made or removed. A listing is out of date unless it has the stamp in `stamps`.

    The first news has every folder's stamp, and means that watching has begun.
    """

    paths: list[str]
    stamps: dict[str, str | None]


class FoundFile(Shape):
    path: str
    folder: bool


class NewEntry(Shape):
    path: GivenPath
    folder: bool = False


class EntryRenaming(Shape):
    path: GivenPath
    to: GivenPath


class Mentions(Shape):
    texts: list[GivenPath] = Field(max_length=200)


class MentionedFile(Shape):
    """`written` is the end of the text that names the file: Chinese puts no space before a name."""

    written: str
    path: str


class TabChanged(Event):
    """The agent opened or closed a workspace tab. An app obeys as it happens, and never from the log."""

    type: Literal["tab_changed"] = "tab_changed"
    call: str
    kind: TabKind
    path: str = ""
    line: int | None = None
    close: bool = False
