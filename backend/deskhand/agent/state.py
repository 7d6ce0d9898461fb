"""Where a conversation stands, folded from its events. A restart rebuilds it exactly."""

import math
from pathlib import Path

from deskhand.agent.addresses import Addresses
from deskhand.agent.context import Context
from deskhand.agent.ledger import day_of
from deskhand.agent.repeats import Repeats
from deskhand.agent.tally import Tally, decided
from deskhand.protocol.changes import BETWEEN_STEPS, FilesChanged, JobsWatched
from deskhand.protocol.context import Compacted, CompactionStarted, EventsDeleted, Nudge
from deskhand.protocol.effects import Effect
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    MessageQueued,
    MessageWithdrawn,
    ModeChanged,
    Notice,
    RequestAnswered,
    RequestOpened,
    RunEnded,
    RunResumed,
    RunStarted,
    Titled,
    ToolFinished,
    ToolRequested,
    ToolStarted,
    UserMessage,
)
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import Answer, Approval, BudgetLimit, Question, Request
from deskhand.protocol.resources import Status
from deskhand.protocol.shape import Mode, Words
from deskhand.protocol.spending import Limit

STATUS_AFTER: dict[str, Status] = {
    "run_started": "running",
    "run_resumed": "running",
    "request_answered": "running",
    "request_opened": "waiting",
}
UNDER_WAY = ("running", "waiting")


def status_after(event: Event) -> Status | None:
    return event.status if type(event) is RunEnded else STATUS_AFTER.get(event.type)


class State:
    def __init__(self, files: Path) -> None:
        self.context = Context(files)
        self.tally = Tally("")
        self.number = 0
        self.at = 0.0
        self.agent = ""
        self.status: Status = "done"
        self.model = ""
        # A model that never replied, such as a misspelt one, is not worth keeping to.
        self.last_replier = ""
        self.mode: Mode = "execute"
        self.max_steps = 0
        self.runs = 0
        self.titled = False
        self.first_words = ""
        # The run's own budget, and the run whose budget pays.
        self.budget: Limit | None = None
        self.payer = ""
        # How far the user has let this run go past a budget, by the day or "run", and the unit.
        self.ceilings: dict[tuple[str, str], float] = {}
        self.just_raised: set[tuple[str, str]] = set()
        self.repeats = Repeats()
        self.compacting: CompactionStarted | None = None
        self.noticed: set[str] = set()
        # Model replies since the run started, or was last allowed to go on.
        self.steps = 0
        self.has_answer = False
        self.call_ids: set[str] = set()
        self.open_calls: dict[str, ToolCall] = {}
        # The last call that was not the model's. What it learns of files, the model has not seen.
        self.requested = ""
        self.requested_by: Words | None = None
        self.started: dict[str, ToolStarted] = {}
        self.request: RequestOpened | None = None
        # For open calls: the denial, the effects approved once, and the answer to a question.
        self.denials: dict[str, Answer] = {}
        self.approved: dict[str, list[Effect]] = {}
        self.answers: dict[str, Answer] = {}
        # Messages for the next step, and for afterwards.
        self.queued: dict[int, MessageQueued] = {}
        self.later: dict[int, MessageQueued] = {}
        # The run to which background jobs' changes are being put down.
        self.watched: str | None = None
        self._waits: dict[str, list[tuple[float, float]]] = {}
        self.facts: dict[str, str] = {}
        self.addresses = Addresses()

    def apply(self, event: Event, *, rewound: bool = False) -> None:
        """What was `rewound` still happened, but the model no longer knows of it."""
        # A start, a resume or an unknown outcome follows a time in which nobody was at work.
        after_a_break = event.type in STATUS_AFTER and event.type != "request_opened"
        if self.status == "running" and not after_a_break and getattr(event, "outcome", "") != "unknown":
            self.tally.seconds += event.at - self.at
        self.number, self.at = event.number, event.at
        self.tally.apply(event)
        self.addresses.apply(event)
        self.status = status_after(event) or self.status
        if not rewound or isinstance(event, EventsDeleted):
            self.context.apply(event)
        match event:
            case AssistantMessage(cut=False):
                self.steps += 1
                self.last_replier = self.model
                self.just_raised.clear()
                self.repeats.next_step()
                self.has_answer = not event.calls
                self.open_calls = {call.id: call for call in event.calls}
                self.call_ids.update(self.open_calls)
            case ToolRequested():
                self.open_calls, self.requested = {event.call.id: event.call}, event.call.id
                self.requested_by = event.by
            case ToolFinished():
                if event.call in self.open_calls:
                    self.repeats.add(self.open_calls[event.call], event)
                for by_call in (self.open_calls, self.started, self.denials, self.approved, self.answers):
                    by_call.pop(event.call, None)
                self._waits.pop(event.call, None)
                self.facts.update({} if rewound or event.call == self.requested else event.facts)
            case ToolStarted():
                self.started[event.call] = event
            case JobsWatched():
                self.watched = event.run
            case FilesChanged() if event.call == BETWEEN_STEPS:
                self.watched = None
            case FilesChanged() if event.changes:
                self.repeats.changed(event.call)
            case UserMessage():
                self.has_answer, self.repeats = False, Repeats()
                self.first_words = self.first_words or ("" if rewound else event.text)
                self._dequeue(event.queued)
            case MessageWithdrawn():
                self._dequeue(event.queued)
            case MessageQueued():
                (self.later if event.later else self.queued)[event.number] = event
            case Nudge():
                self.has_answer = self.repeats.should_warn = False
            case CompactionStarted():
                self.compacting = event
            case Compacted():
                self.compacting = None
            case Notice():
                self.noticed.add(event.text.en)
            case Titled() if not rewound:
                self.titled = True
            case RunStarted():
                self._start(event)
                self.runs += not rewound
            case ModeChanged():
                self.mode = event.mode
            case RunResumed():
                self.model, self.repeats = event.model, Repeats()
                self.has_answer = not (self.context.awaits_reply or self.open_calls)
            case RequestOpened():
                self.request = event
            case RequestAnswered() if self.request:
                for call in self.started:
                    self._waits.setdefault(call, []).append((self.request.at, event.at))
                self._answer(self.request.request, event.answer, self.request.at)
                self.request = None
            case RunEnded():
                self.request = self.compacting = None

    def _start(self, event: RunStarted) -> None:
        self.model, self.mode, self.max_steps = event.model, event.mode, event.max_steps
        self.agent, self.tally, self.steps = event.agent, Tally(event.run), 0
        self.budget, self.payer = event.budget, event.parent or event.run
        self.ceilings, self.just_raised, self.noticed = {}, set(), set()
        self.has_answer = True  # a command such as /compact asks nothing of the model

    def _dequeue(self, number: int | None) -> None:
        for queue in (self.queued, self.later):
            queue.pop(number or 0, None)

    def waits_during(self, call: str) -> list[tuple[float, float]]:
        """From when to when a call that is running has waited for the user."""
        return [*self._waits.get(call, ()), *([(self.request.at, math.inf)] if self.request else [])]

    def _answer(self, request: Request, answer: Answer, asked_at: float) -> None:
        if isinstance(request, Question):
            self.answers[request.call] = answer
        elif isinstance(request, BudgetLimit):
            if answer.accept:
                key = (day_of(asked_at) if request.scope == "day" else "run", request.unit)
                self.ceilings[key] = request.spent + request.limit
                self.just_raised.add(key)
        elif not isinstance(request, Approval):
            self.steps = 0
        else:
            for item in request.items:
                self.tally.approvals.append(decided(item, answer.accept))
                if answer.accept:
                    self.approved.setdefault(item.call, []).extend(item.effects)
                else:
                    self.denials[item.call] = answer
