"""A conversation as a model sees it, before any wire format."""

from dataclasses import dataclass, field
from pathlib import Path

from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import ToolSpec


@dataclass(frozen=True)
class Image:
    path: Path
    media_type: str

    def base64(self) -> str:
        import base64

        return base64.b64encode(self.path.read_bytes()).decode()

    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64()}"


@dataclass(frozen=True)
class UserTurn:
    text: str
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class ToolResult:
    call: str
    text: str
    failed: bool
    images: tuple[Image, ...] = ()


@dataclass(frozen=True)
class ToolResults:
    """One result for each call of the reply before it, in the order of the calls."""

    results: tuple[ToolResult, ...]


Turn = UserTurn | AssistantMessage | ToolResults


@dataclass
class History:
    """`turns` only ever grows, which lets a client encode each of them once.

    The first `rebased` turns were produced under another prefix, so their signed reasoning no longer holds.
    `key` stays the same for a conversation, for providers that route their caches by one.
    """

    system: str = ""
    tools: list[ToolSpec] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    rebased: int = 0
    key: str = ""
