"""Which browser Deskhand drives, and what travels in the `browser` live view."""

from typing import Annotated, Literal

from pydantic import Field

from deskhand.protocol.safety import Editable
from deskhand.protocol.shape import Shape, Words

Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]
Modifier = Literal["Shift", "Alt", "Control", "ControlOrMeta"]


class BrowserSettings(Editable):
    """`[browser]` in `config.toml`. `program` is the path of the browser to run in place of any other."""

    program: str | None = Field(default=None, max_length=4096)


class FoundBrowser(Shape):
    name: str
    path: str
    source: Literal["setting", "installed", "bundled", "downloaded"]


class BrowserDownload(Shape):
    """It has failed if there is a `problem`."""

    percent: int = 0
    size: str = ""
    problem: Words | None = None


class BrowserStatus(Shape):
    """Without a `chosen` browser, `problem` says why."""

    settings: BrowserSettings
    can_change: bool
    chosen: FoundBrowser | None
    found: list[FoundBrowser]
    problem: Words | None
    download: BrowserDownload | None


class BrowserInstall(Shape):
    environment: dict[str, str] | None = None


class BrowserOpen(Shape):
    """Without a conversation, the pages are the user's alone, for signing in beforehand."""

    conversation: str | None = None


class Watch(Shape):
    """The room on the viewer's screen, which is none while it is hidden."""

    type: Literal["watch"]
    width: int = Field(ge=0, le=20_000)
    height: int = Field(ge=0, le=20_000)


class Signal(Shape):
    """`drawn` asks for the next picture."""

    type: Literal["drawn", "take", "give", "back", "forward", "reload", "new_tab"]


class Go(Shape):
    type: Literal["go"]
    address: str = Field(max_length=8000)


class TabChoice(Shape):
    type: Literal["select_tab", "close_tab"]
    index: int = Field(ge=0)


class DialogReply(Shape):
    type: Literal["dialog"]
    accept: bool
    text: str = ""


class Pointer(Shape):
    """In the page's own pixels. `dx` and `dy` are the wheel's."""

    type: Literal["move", "down", "up", "wheel"]
    x: Pixels
    y: Pixels
    button: Literal["left", "middle", "right"] = "left"
    clicks: int = Field(default=1, ge=1, le=3)
    dx: Pixels = 0
    dy: Pixels = 0
    modifiers: list[Modifier] = Field(default_factory=list, max_length=4)


class Key(Shape):
    """One that types nothing, or a shortcut."""

    type: Literal["key"]
    key: str = Field(min_length=1, max_length=30)
    modifiers: list[Modifier] = Field(default_factory=list, max_length=4)


class Typing(Shape):
    """`compose` is an input method's text so far, which the next `text` replaces."""

    type: Literal["text", "compose"]
    text: str


Gesture = Pointer | Key | Typing


class BrowserInput(Shape):
    action: Watch | Signal | Go | TabChoice | DialogReply | Pointer | Key | Typing = Field(
        discriminator="type"
    )


class BrowserTab(Shape):
    title: str
    address: str


class PageDialog(Shape):
    kind: str
    message: str
    default: str


class BrowserState(Shape):
    tabs: list[BrowserTab] = Field(default_factory=list)
    current: int = 0
    loading: bool = False
    can_go_back: bool = False
    can_go_forward: bool = False
    held: bool = False
    dialog: PageDialog | None = None


class Picture(Shape):
    """A JPEG in base64, of a page of this size."""

    data: str
    width: float
    height: float


class BrowserOutput(Shape):
    """`problem` is that of one action. The view goes on."""

    state: BrowserState | None = None
    picture: Picture | None = None
    copied: str | None = None
    problem: Words | None = None
