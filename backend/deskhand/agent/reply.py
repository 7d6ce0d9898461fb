"""One reply of the model: shown as it streams, saved about once a second, and paid for whatever its end."""

import asyncio

from deskhand.agent import budget
from deskhand.agent.run import Run
from deskhand.models import tokens
from deskhand.models.asking import Asker
from deskhand.models.failures import ModelFailure
from deskhand.models.providers import Model
from deskhand.protocol.events import AssistantMessage, ModelDelayed, ModelUsed, Stream
from deskhand.protocol.messages import Usage

SAVE_SECONDS = 1


class Overtaken(Exception):
    """While the model was waited for, the user typed something or a budget was reached."""


class Reply:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._log = run.log
        self._held_up = False
        self._pieces: dict[Stream, list[str]] = {"text": [], "thinking": []}
        self._saved: dict[Stream, int] = {"text": 0, "thinking": 0}
        self._timer: asyncio.TimerHandle | None = None

    async def get(self, asker: Asker, model: Model) -> None:
        """Logs the reply or, before raising, what was shown of it."""
        log = self._log
        try:
            message, model = await asker.reply(model, self._run.models.fallbacks, self, log.state.call_ids)
            await self._price(message, model)
        except BaseException:
            await self._log_cut(model, None)
            raise
        self._stop_saving()
        context = log.state.context
        asked = message.usage.input if message.usage and context.believes(message.usage) else context.tokens
        message.context = asked + round(tokens.of_turn(message) * context.scale)
        message.window = model.window
        await log.append(message, harmless=True)

    def add(self, stream: Stream, text: str) -> None:
        self._pieces[stream].append(text)
        self._log.audience.delta(stream, text)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(SAVE_SECONDS, self._save)

    async def failed(self, failure: ModelFailure) -> None:
        self._held_up = True
        await self._log_cut(failure.model, failure.usage, failure.unshown)

    async def delayed(self, delay: ModelDelayed) -> None:
        self._held_up = True
        await self._log.append(delay, harmless=True)

    async def ready(self, model: Model) -> None:
        state = self._log.state
        if self._held_up and (state.queued or state.compacting or await budget.reached(self._run, model)):
            raise Overtaken

    async def _price(self, message: AssistantMessage, model: Model, unshown: str = "") -> None:
        """Budgets must hold for a provider that reports nothing, or reports it only at the end."""
        usage = message.usage
        if not (usage and usage.input and usage.output > int(message.cut)):
            written = unshown + ("" if message.replay else message.thinking)
            usage = usage if usage and usage.input else Usage(input=self._log.state.context.tokens)
            usage.output = tokens.of_turn(message) + tokens.of_text(written)
            message.usage, message.estimated = usage, True
        message.cost = await self._run.models.cost(model, usage)

    async def _log_cut(self, model: Model, usage: Usage | None, unshown: str = "") -> None:
        self._stop_saving()
        text, thinking = ("".join(pieces) for pieces in self._pieces.values())
        if not (text or thinking or usage or unshown):
            return
        cut = AssistantMessage(model=model.id, text=text, thinking=thinking, usage=usage, cut=True)
        await self._price(cut, model, unshown)
        self._pieces, self._saved = {"text": [], "thinking": []}, {"text": 0, "thinking": 0}
        paid = ModelUsed(model=model.id, purpose="step", usage=cut.usage or Usage(), cost=cut.cost)
        await self._log.append(cut if text or thinking else paid)

    def _save(self) -> None:
        self._timer = None
        self._log.save_piece(*("".join(pieces[self._saved[s] :]) for s, pieces in self._pieces.items()))
        self._saved = {stream: len(pieces) for stream, pieces in self._pieces.items()}

    def _stop_saving(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
