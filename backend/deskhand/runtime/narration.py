"""Telling the diagnostic log how runs go. It gets no prompt, answer or argument, and nothing from a step."""

import logging
from collections.abc import Iterator

from deskhand.base.logs import Subject, subject
from deskhand.base.redaction import secrets_in
from deskhand.protocol.events import Event, ModelDelayed, RequestOpened, RunEnded, RunStarted, Stream
from deskhand.runtime.driver import Driver

log = logging.getLogger("deskhand.run")


class _Narrator:
    """Stands between a conversation's log and its audience."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._audience = driver.log.audience

    def secrets(self) -> Iterator[str | None]:
        if run := self._driver.run:
            yield run.models.main.provider.key
            yield from run.models.main.options.headers.values()
            yield from secrets_in(run.environment)

    def delta(self, stream: Stream, text: str, call: str | None = None) -> None:
        self._audience.delta(stream, text, call)

    def event(self, event: Event, payload: str) -> None:
        self._audience.event(event, payload)
        if type(event) is RunStarted:
            log.info("Run started with %s in %s mode", event.model, event.mode)
        elif type(event) is ModelDelayed:
            log.warning("%s: %s", event.model, event.reason.en)
        elif type(event) is RequestOpened:
            log.info("Run waits for the user: %s", event.request.kind)
        elif type(event) is RunEnded and event.problem:
            log.error("Run %s: %s", event.status, event.problem.en)
        elif type(event) is RunEnded:
            log.info("Run ended: %s", event.status)


def narrate(driver: Driver) -> None:
    """Marks all that the current task logs from here on with the driver's conversation."""
    state = driver.log.state
    driver.log.audience = narrator = _Narrator(driver)
    subject.set(Subject(driver.log.conversation, narrator.secrets))
    if not driver.is_letting_go:
        log.info("Run under way with %s in %s mode", state.model, state.mode)
