"""What the model is told, folded from the log so that each request extends the one before."""

from collections.abc import Iterable
from pathlib import Path

from deskhand.agent.attachments import described
from deskhand.agent.shrinking import IMAGES_DROPPED, Entry, entry, shrink, size
from deskhand.models import tokens
from deskhand.models.history import History, Image, ToolResult, ToolResults, Turn, UserTurn
from deskhand.protocol.context import Compacted, Deleted, EventsDeleted, Nudge, Rewound, Standing
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    Note,
    Prefix,
    RunEnded,
    RunStarted,
    ToolFinished,
    UserMessage,
)
from deskhand.protocol.messages import Attachment, Usage
from deskhand.protocol.uploads import ImagesDiscarded

# Some servers count only what they had not cached. A report this far under the estimate is not believed.
LEAST_SCALE = 1 / 3
# No tokenizer is further off than this. What a report has beyond it is not in the text, such as reasoning.
MOST_SCALE = 3


class Context:
    def __init__(self, files: Path) -> None:
        self.history = History(key=files.name)
        self.entries: list[Entry] = []
        self.notes: dict[str, str] = {}
        self.standing: dict[str, Standing] = {}
        # The user's own words that the model still has, by event number.
        self.said: dict[int, str] = {}
        self.summary = ""
        # The provider's count over the estimate, and what it reported for the last request on this prefix.
        self.scale = 1.0
        self.usage: Usage | None = None
        self.has_new_images = False
        # The files of the user's images that are still kept, and of those that the log says are not.
        self.attached_images: list[str] = []
        self.discarded_images: list[str] = []
        self.just_compacted = False
        self._files = files
        self._system = ""
        self._tool_tokens = 0
        self._estimate = 0
        self._unseen = 0.0
        self._untold: list[str] = []
        self._results: dict[str, ToolResult | None] = {}
        self._cut_text = ""
        self._ended = False

    @property
    def tokens(self) -> int:
        """The size of the next request."""
        return round(self._estimate * self.scale + self._unseen)

    @property
    def prefix_tokens(self) -> int:
        """What no compaction can take out."""
        return round((self._tool_tokens + tokens.of_text(self._whole_system())) * self.scale)

    @property
    def awaits_reply(self) -> bool:
        return bool(self.entries) and not isinstance(self.entries[-1].turn, AssistantMessage)

    @property
    def unheard(self) -> set[str]:
        """The types of the standing events whose news has yet to reach the model."""
        return {type for type, event in self.standing.items() if _note(event.news()) in self._untold}

    def believes(self, usage: Usage) -> bool:
        return usage.input >= LEAST_SCALE * self._estimate > 0

    def apply(self, event: Event) -> None:
        match event:
            case AssistantMessage(cut=True):
                # Left out if the run resumes, which simply asks again.
                self._cut_text = event.text.strip()
            case AssistantMessage():
                self._add_reply(event)
            case ToolFinished() if event.call in self._results:
                self._add_result(event)
            case UserMessage():
                self._add_message(event)
            case ImagesDiscarded():
                self._discard_images(event)
            case Nudge():
                self._ended = self.awaits_reply and isinstance(self.entries[-1].turn, UserTurn)
                self._add_user_turn(event.number, _note(event.text))
            case Note():
                self._add_note(event)
            case Prefix():
                self._system = self.history.system = event.system
                self.history.tools = event.tools
                self._tool_tokens = sum(tokens.of_text(tool.model_dump_json()) for tool in event.tools)
                self._estimate = self._tool_tokens + tokens.of_text(event.system) + size(self.entries)
            case Standing():
                self._add_standing(event)
            case Compacted():
                self._compact(event)
            case RunStarted():
                self.has_new_images = False
            case RunEnded() | Rewound() | Deleted():
                self._ended = True
            case EventsDeleted():
                self.history.rebased = len(self.entries)

    def _add(self, number: int, turn: Turn) -> None:
        self.entries.append(added := entry(number, turn))
        self.history.turns.append(turn)
        self._estimate += added.tokens
        self.just_compacted = False

    def _add_reply(self, event: AssistantMessage) -> None:
        if not self.awaits_reply:
            self._add(event.number, UserTurn("[deleted]"))
        elif event.usage and not event.estimated and self.believes(event.usage):
            self.scale, self.usage = min(event.usage.input / self._estimate, MOST_SCALE), event.usage
            self._unseen = event.usage.input - self.scale * self._estimate
        self._add(event.number, event)
        self._results = dict.fromkeys(call.id for call in event.calls)
        self._cut_text, self._ended = "", False

    def _add_result(self, event: ToolFinished) -> None:
        failed = event.outcome != "ok"
        self._results[event.call] = ToolResult(event.call, event.text, failed, self._images(event.images))
        if all(self._results.values()):
            self._add(event.number, ToolResults(tuple(filter(None, self._results.values()))))
            self._results = {}
            if self._untold:
                self._add(event.number, UserTurn("\n\n".join(self._untold)))
                self._untold = []

    def _add_message(self, event: UserMessage) -> None:
        attached = [described(attachment, self._files) for attachment in event.attachments]
        text = self.said[event.number] = "\n\n".join(filter(None, [event.text, *attached]))
        images = self._images(event.attachments)
        if event.note:
            self._untold.append(_note(event.note))
        # A rewind or a fork can keep a message without the event that discarded its images.
        if all(image.path.exists() for image in images):
            self.attached_images += [image.path.name for image in images]
            self._add_user_turn(event.number, text, images)
        else:
            self._add_user_turn(event.number, f"{text}\n{IMAGES_DROPPED}")

    def _discard_images(self, event: ImagesDiscarded) -> None:
        """In a compaction's words, so that the turns come out the same whichever dropped them first."""
        self.attached_images = []
        self.discarded_images += event.files
        self._rebase(
            [
                entry(e.number, UserTurn(f"{e.turn.text}\n{IMAGES_DROPPED}"))
                if isinstance(e.turn, UserTurn) and e.turn.images
                else e
                for e in self.entries
            ],
            self.history.system,
        )

    def _add_user_turn(self, number: int, text: str, images: tuple[Image, ...] = ()) -> None:
        # Some chat templates insist that the user and the model take turns.
        if self.awaits_reply and (self._cut_text or self._ended):
            self._add(number, AssistantMessage(model="", text=f"{self._cut_text}\n\n[interrupted]".lstrip()))
        self._add(number, UserTurn("\n\n".join([*self._untold, text]), images))
        self._untold, self._cut_text, self._ended = [], "", False

    def _add_standing(self, event: Standing) -> None:
        if (
            (earlier := self.standing.get(event.type))
            and _note(earlier.news()) in self._untold
            and event.news()
        ):
            self._untold.remove(_note(earlier.news()))
        self._untold += [_note(event.news())] if event.news() else []
        self.standing[event.type] = event

    def _add_note(self, event: Note) -> None:
        if event.lasting:
            self.notes[event.topic] = event.text
        if self.entries or not event.lasting:
            self._untold.append(_note(event.text))
        else:
            self.history.system += f"\n\n{event.text}"
            self._estimate += tokens.of_text(event.text)

    def _images(self, attachments: Iterable[Attachment]) -> tuple[Image, ...]:
        images = tuple(Image(self._files / a.file, a.media_type) for a in attachments if a.is_image)
        self.has_new_images |= bool(images)
        return images

    def _whole_system(self) -> str:
        return "\n\n".join([self._system, *self.notes.values()])

    def tokens_after(self, plan: Compacted) -> int:
        return self.prefix_tokens + round(size(self._compacted(plan)) * self.scale)

    def _compacted(self, plan: Compacted) -> list[Entry]:
        rest = shrink(self.entries, plan)
        if not plan.summarised:
            return rest
        quotes = [f"<user>\n{self.said[number]}\n</user>" for number in plan.quoted if number in self.said]
        parts = [
            _note("The conversation was compacted. First the user's messages word for word, then a summary."),
            *quotes,
            f"<summary>\n{plan.summary}\n</summary>",
            *(_note(text) for event in self.standing.values() if (text := event.reminder())),
        ]
        opening: list[Turn] = [UserTurn("\n\n".join(parts))]
        if isinstance(rest[0].turn, UserTurn) if rest else not self.awaits_reply:
            opening.append(AssistantMessage(model="", text="Understood."))
        return [*(entry(0, turn) for turn in opening), *rest]

    def _compact(self, plan: Compacted) -> None:
        self._rebase(self._compacted(plan), self._whole_system())
        self.just_compacted = True
        if plan.summarised:
            self.summary = plan.summary
            self.said = {n: text for n, text in self.said.items() if n >= plan.summarised or n in plan.quoted}

    def _rebase(self, entries: list[Entry], system: str) -> None:
        turns = [entry.turn for entry in entries]
        self.history = History(system, self.history.tools, turns, len(turns), self.history.key)
        self._estimate = self._tool_tokens + tokens.of_text(system) + size(entries)
        self.entries, self.usage = entries, None


def _note(text: str) -> str:
    return f"<note>\n{text}\n</note>"
