"""Showing a run until it ends or needs someone."""

import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

from deskhand.base.problems import Conflict
from deskhand.cli import story
from deskhand.cli.backend import Backend, Json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import can_ask, command_output, put, tell

if TYPE_CHECKING:
    from deskhand.cli.steering import Steering

EXIT_STATUS = {"done": 0, "failed": 1, "stopped": 130}
WAITING = 3


class _Display:
    """Whether text is the answer is known only at its end, so a pipe gets it then, and a terminal live."""

    def __init__(self, as_json: bool, after: int) -> None:
        self.after = after
        self.last: Json = {}
        self._as_json = as_json
        self._live = sys.stdout.isatty()
        self._shown = 0
        self._answer = ""
        self._titles: dict[str, str] = {}
        self._open_line: Callable[[str], None] | None = None
        self._held: list[Json] | None = None
        self._printing = threading.Lock()

    def take(self, payload: str) -> bool:
        event = json.loads(payload)
        self.after, self.last = event.get("number", self.after), event
        if self._as_json:
            put(payload)
        else:
            with self._printing:
                (self._print if self._held is None else self._held.append)(event)
        return event["type"] == "request_opened" or (event["type"] == "run_ended" and not event["followed"])

    @contextmanager
    def held(self) -> Iterator[None]:
        """Prints nothing while the user types, on another thread."""
        held: list[Json] = []
        with self._printing:
            self._end_line()
            self._held = held
        try:
            yield
        finally:
            with self._printing:
                self._held = None
                for event in held:
                    self._print(event)

    def _print(self, event: Json) -> None:
        (self._stream if event["type"] == "delta" else self._show)(event)

    def _end_line(self) -> None:
        if self._open_line:
            self._open_line("")
            self._open_line = None

    def _stream(self, delta: Json) -> None:
        if delta["stream"] == "text" and self._live:
            self._write(delta["text"][self._shown :] if delta["replace"] else delta["text"])
        elif delta["stream"] == "output" and sys.stderr.isatty() and delta["text"]:
            if title := self._titles.pop(delta["call"], None):
                tell(f"▸ {title}", "dim")
            text = command_output(delta["text"][-4000:])
            tell(text, "dim", end="")
            self._open_line = None if text.endswith("\n") else tell

    def _write(self, text: str) -> None:
        if text:
            put(text, end="")
            self._shown += len(text)
            self._open_line = None if text.endswith("\n") else put

    def _show(self, event: Json) -> None:
        if event["type"] == "assistant_message" and self._live:
            self._write(event["text"][self._shown :])
            self._shown = 0
        lines = list(
            story.request(event["request"]) if event["type"] == "request_opened" else story.progress(event)
        )
        if lines or event["type"] in ("assistant_message", "run_ended"):
            self._end_line()
        if event["type"] == "tool_started":
            self._titles = {event["call"]: words(event["title"])}
        elif event["type"] == "assistant_message" and not self._live:
            if self._answer:  # a message typed meanwhile made the run go on
                tell(self._answer)
            self._answer = "" if event["calls"] or event["cut"] else event["text"]
            if not self._answer and event["text"].strip():
                tell(event["text"].strip())
        elif event["type"] == "receipt" and self._answer:
            put(self._answer.removesuffix("\n"))
            self._answer = ""
        if event["type"] == "assistant_message" and event["cut"] and event["text"].strip():
            lines.append((t("[The reply above was cut short.]", "[以上回复不完整。]"), "yellow"))
        for line in lines:
            tell(*line)


def watch(
    backend: Backend, begin: Callable[[], Json], as_json: bool = False, steering: "Steering | None" = None
) -> tuple[str, int]:
    """The conversation and the exit status. An interrupt stops the run, wherever it is being driven."""
    interrupts: list[int] = []
    # Held back until there is a run to stop.
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        handle = begin()
    finally:
        signal.signal(signal.SIGINT, usual)
    conversation, display = handle["conversation"], _Display(as_json, handle["after"])
    try:
        if interrupts:
            raise KeyboardInterrupt
        return conversation, _follow(backend, conversation, display, can_ask() and not as_json, steering)
    except (KeyboardInterrupt, BrokenPipeError):
        backend.stop(conversation)
        while events := backend.events(conversation, display.after):
            for event in events:
                display.take(json.dumps(event, ensure_ascii=False))
        return conversation, EXIT_STATUS["stopped"]


def _follow(
    backend: Backend, conversation: str, display: _Display, interactive: bool, steering: "Steering | None"
) -> int:
    while True:
        with steering.listening(conversation, display.held) if steering else nullcontext():
            backend.follow(conversation, display.after, display.take)
        event = display.last
        if event["type"] == "run_ended":
            since = backend.events(conversation, display.after) if steering and steering.has_sent else []
            if any(later["type"] in ("message_queued", "run_started") for later in since):
                continue  # the line was finished only after the run, and starts the next
            return EXIT_STATUS[event["status"]]
        holds_a_call = event["held"] and event["request"]["kind"] == "question"
        if holds_a_call and not interactive and backend.is_driven_here(conversation):
            _decline(backend, event["id"])
        elif not (interactive and _answer_here(backend, event["id"], event["request"])):
            tell(story.how_to_answer(event))
            return WAITING


def _decline(backend: Backend, id: str) -> None:
    """Left waiting, it would take an answer that reaches nobody."""
    en = "Declined: the tool that asks ends with this command. Use a terminal, or start `deskhand serve`."
    tell(t(en, "已拒绝：提问的工具会随本命令一同结束。请在终端中运行，或先启动 `deskhand serve`。"), "yellow")
    with suppress(Conflict):
        backend.answer(id, {"accept": False}, proceed=True)


def _answer_here(backend: Backend, id: str, request: Json) -> bool:
    """False if the request is left waiting."""
    from deskhand.cli.asking import Overtaken, ask

    try:
        answer = ask(request, lambda: any(waiting["id"] == id for waiting in backend.pending()))
        backend.answer(id, answer, proceed=True)
    except (Conflict, Overtaken):
        tell(t("It was settled elsewhere.", "已在其他地方处理。"), "dim")
    except EOFError:
        return False
    return True
