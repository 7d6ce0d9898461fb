"""Ask the model, run the tools, repeat. Everything it knows is in the log, so it can start anywhere."""

import asyncio

from deskhand.agent.closing import closing, queued_messages
from deskhand.agent.conversations import new_id
from deskhand.agent.log import Log
from deskhand.agent.pipeline import run_calls
from deskhand.agent.run import Run
from deskhand.models.prices import cost_of
from deskhand.protocol.events import (
    AssistantMessage,
    RequestOpened,
    Stream,
)
from deskhand.protocol.requests import StepLimit

SAVE_SECONDS = 1


async def work(run: Run) -> None:
    """Until the run is done or waits for the user."""
    log, state = run.log, run.log.state
    while state.status == "running":
        if state.open_calls:
            await run_calls(run)
        elif state.queued:
            await log.append(*queued_messages(state))
        elif state.has_answer:
            await log.append(*await closing(log, run.guard, "done"))
        elif state.steps >= state.max_steps:
            await log.append(RequestOpened(id=new_id(), request=StepLimit(steps=state.steps)))
        else:
            await _ask_model(run)


async def _ask_model(run: Run) -> None:
    partial = _PartialReply(run.log)
    try:
        message = await run.model.reply(partial.add, run.log.state.call_ids)
        message.cost = await cost_of(run.model.model, message.usage, 7)
    except BaseException:
        if shown := partial.close(run.model.model.id):
            await run.log.append(shown)
        raise
    partial.stop_saving()
    await run.log.append(message, harmless=True)


class _PartialReply:
    """Shows a reply as it streams, and saves it about once a second."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._pieces: dict[Stream, list[str]] = {"text": [], "thinking": []}
        self._saved: dict[Stream, int] = {"text": 0, "thinking": 0}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, stream: Stream, text: str) -> None:
        self._pieces[stream].append(text)
        self._log.audience.delta(stream, text)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(SAVE_SECONDS, self._save)

    def _save(self) -> None:
        self._timer = None
        self._log.save_piece(*("".join(pieces[self._saved[s] :]) for s, pieces in self._pieces.items()))
        self._saved = {stream: len(pieces) for stream, pieces in self._pieces.items()}

    def stop_saving(self) -> None:
        if self._timer:
            self._timer.cancel()

    def close(self, model: str) -> AssistantMessage | None:
        """What was shown of a reply that will not be finished."""
        self.stop_saving()
        text, thinking = ("".join(pieces) for pieces in self._pieces.values())
        return (
            AssistantMessage(model=model, text=text, thinking=thinking, cut=True)
            if text or thinking
            else None
        )
