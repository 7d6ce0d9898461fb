"""What the model is told, folded from the log so that each request extends the one before."""

from collections.abc import Iterable
from pathlib import Path

from deskhand.models.history import History, Image, ToolResult, ToolResults, UserTurn
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    Note,
    Prefix,
    RunEnded,
    ToolFinished,
    UserMessage,
)
from deskhand.protocol.messages import Attachment


class Context:
    def __init__(self, files: Path) -> None:
        self.history = History()
        self.notes: dict[str, str] = {}
        self._files = files
        self._untold: list[str] = []
        self._results: dict[str, ToolResult | None] = {}
        self._cut_text = ""
        self._ended = False

    def apply(self, event: Event) -> None:
        match event:
            case AssistantMessage(cut=True):
                # Left out if the run resumes, which simply asks again.
                self._cut_text = event.text.strip()
            case AssistantMessage():
                self.history.turns.append(event)
                self._results = dict.fromkeys(call.id for call in event.calls)
                self._cut_text, self._ended = "", False
            case ToolFinished():
                failed = event.outcome != "ok"
                self._results[event.call] = ToolResult(
                    event.call, event.text, failed, self._images(event.images)
                )
                if all(self._results.values()):
                    self.history.turns.append(ToolResults(tuple(filter(None, self._results.values()))))
                    if self._untold:
                        self.history.turns.append(UserTurn("\n\n".join(self._untold)))
                        self._untold = []
            case UserMessage():
                self._add_user_turn(event)
            case Note():
                self.notes[event.topic] = event.text
                if self.history.turns:
                    self._untold.append(f"<note>\n{event.text}\n</note>")
                else:
                    self.history.system += f"\n\n{event.text}"
            case Prefix():
                self.history.system, self.history.tools = event.system, event.tools
            case RunEnded():
                self._ended = True

    def _add_user_turn(self, event: UserMessage) -> None:
        turns = self.history.turns
        # Some chat templates insist that the user and the model take turns.
        if self._cut_text or (self._ended and turns and not isinstance(turns[-1], AssistantMessage)):
            turns.append(AssistantMessage(model="", text=f"{self._cut_text}\n\n[interrupted]".lstrip()))
        attached = [f"[Attached: {a.name}, at {self._files / a.file}]" for a in event.attachments]
        text = "\n\n".join(filter(None, [*self._untold, event.text, *attached]))
        turns.append(UserTurn(text, self._images(event.attachments)))
        self._untold, self._cut_text, self._ended = [], "", False

    def _images(self, attachments: Iterable[Attachment]) -> tuple[Image, ...]:
        return tuple(Image(self._files / a.file, a.media_type) for a in attachments if a.is_image)
