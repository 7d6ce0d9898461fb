"""Where a conversation stands, folded from its events. A restart rebuilds it exactly."""

import math
from pathlib import Path

from deskhand.agent.context import Context
from deskhand.agent.tally import Tally, decided
from deskhand.protocol.changes import BETWEEN_STEPS, FilesChanged, JobsWatched
from deskhand.protocol.effects import Effect
from deskhand.protocol.events import (
    AssistantMessage,
    Event,
    MessageQueued,
    ModeChanged,
    RequestAnswered,
    RequestOpened,
    RunEnded,
    RunResumed,
    RunStarted,
    ToolFinished,
    ToolStarted,
    UserMessage,
)
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import Answer, Approval, Question, Request
from deskhand.protocol.resources import Status
from deskhand.protocol.shape import Mode

STATUS_AFTER: dict[str, Status] = {
    "run_started": "running",
    "run_resumed": "running",
    "request_answered": "running",
    "request_opened": "waiting",
}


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
        # Model replies since the run started, or was last allowed to go on.
        self.steps = 0
        self.has_answer = False
        self.call_ids: set[str] = set()
        self.open_calls: dict[str, ToolCall] = {}
        self.started: dict[str, ToolStarted] = {}
        self.request: RequestOpened | None = None
        # For open calls: the denial, the effects approved once, and the answer to a question.
        self.denials: dict[str, Answer] = {}
        self.approved: dict[str, list[Effect]] = {}
        self.answers: dict[str, Answer] = {}
        self.queued: dict[int, str] = {}
        # The run to which background jobs' changes are being put down.
        self.watched: str | None = None
        self._waits: dict[str, list[tuple[float, float]]] = {}
        self.facts: dict[str, str] = {}

    def apply(self, event: Event) -> None:
        # A start, a resume or an unknown outcome follows a time in which nobody was at work.
        after_a_break = event.type in STATUS_AFTER and event.type != "request_opened"
        if self.status == "running" and not after_a_break and getattr(event, "outcome", "") != "unknown":
            self.tally.seconds += event.at - self.at
        self.number, self.at = event.number, event.at
        self.tally.apply(event)
        self.status = status_after(event) or self.status
        self.context.apply(event)
        match event:
            case AssistantMessage(cut=False):
                self.steps += 1
                self.last_replier = event.model
                self.has_answer = not event.calls
                self.open_calls = {call.id: call for call in event.calls}
                self.call_ids.update(self.open_calls)
            case ToolFinished():
                for by_call in (self.open_calls, self.started, self.denials, self.approved, self.answers):
                    by_call.pop(event.call, None)
                self._waits.pop(event.call, None)
                self.facts.update(event.facts)
            case ToolStarted():
                self.started[event.call] = event
            case JobsWatched():
                self.watched = event.run
            case FilesChanged() if event.call == BETWEEN_STEPS:
                self.watched = None
            case UserMessage():
                self.has_answer = False
                self.queued.pop(event.queued or 0, None)
            case MessageQueued():
                self.queued[event.number] = event.text
            case RunStarted():
                self.model, self.mode, self.max_steps = event.model, event.mode, event.max_steps
                self.agent, self.tally, self.steps = event.agent, Tally(event.run), 0
            case ModeChanged():
                self.mode = event.mode
            case RunResumed():
                self.model = event.model
            case RequestOpened():
                self.request = event
            case RequestAnswered() if self.request:
                for call in self.started:
                    self._waits.setdefault(call, []).append((self.request.at, event.at))
                self._answer(self.request.request, event.answer)
                self.request = None
            case RunEnded():
                self.request = None

    def waits_during(self, call: str) -> list[tuple[float, float]]:
        """From when to when a call that is running has waited for the user."""
        return [*self._waits.get(call, ()), *([(self.request.at, math.inf)] if self.request else [])]

    def _answer(self, request: Request, answer: Answer) -> None:
        if isinstance(request, Question):
            self.answers[request.call] = answer
        elif not isinstance(request, Approval):
            self.steps = 0
        else:
            for item in request.items:
                self.tally.approvals.append(decided(item, answer.accept))
                if answer.accept:
                    self.approved.setdefault(item.call, []).extend(item.effects)
                else:
                    self.denials[item.call] = answer
