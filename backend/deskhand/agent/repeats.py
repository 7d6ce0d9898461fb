"""Noticing the same call failing in the same way, again and again, with nothing changed in between."""

import re
from collections import Counter

from deskhand.base.problems import Problem
from deskhand.protocol.events import ToolFinished
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.shape import Words

WARN_AT = 3
STOP_AT = 5
PAUSE_SECONDS = 1
WARNING = (
    f"This call has now failed {WARN_AT} times in the same way. Repeating it will end the run. "
    "Read the error and change your approach, or tell the user what stands in the way."
)


class Repeats:
    def __init__(self) -> None:
        self.should_warn = False
        self._counts: Counter[int] = Counter()
        self._this_step: set[int] = set()
        self._changer = ""
        self._stuck_on: Words | None = None

    def next_step(self) -> None:
        self._this_step.clear()

    def changed(self, call: str) -> None:
        self._changer = call

    def add(self, call: ToolCall, result: ToolFinished) -> None:
        """A change to files is progress, except for the call that made it: failing tests write caches."""
        if result.outcome == "ok":
            if call.id == self._changer or result.seconds >= PAUSE_SECONDS:  # it may be waiting for a server
                self._counts.clear()
            return
        # Times, process ids and spacing differ between two goes at the same thing.
        failure = hash((call.name, "".join(call.arguments.split()), re.sub(r"\d+", "", result.text)))
        if call.id == self._changer:
            self._counts = Counter({failure: self._counts[failure]})
        if result.outcome in ("error", "denied") and failure not in self._this_step:
            self._this_step.add(failure)
            self._counts[failure] += 1
            self.should_warn |= self._counts[failure] == WARN_AT
            if self._counts[failure] >= STOP_AT:
                self._stuck_on = result.title

    def check(self) -> None:
        if title := self._stuck_on:
            raise Problem(
                f"The same call failed {STOP_AT} times ({title.en}), so the run was stopped; "
                "tell the model what to do instead, or choose another.",
                f"同一调用已失败 {STOP_AT} 次（{title.zh}），运行已停止；请告诉模型该怎么做，或换一个模型。",
            )
