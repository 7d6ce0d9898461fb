"""One reply of the model: shown as it streams, saved about once a second, and paid for whatever its end."""

import asyncio

from deskhand.agent.run import Run
from deskhand.models import tokens
from deskhand.models.asking import Asker
from deskhand.models.failures import ModelFailure
from deskhand.models.providers import Model
from deskhand.protocol.events import AssistantMessage, ModelDelayed, ModelUsed, Stream
from deskhand.protocol.messages import Usage

SAVE_SECONDS = 1


class Reply:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._log = run.log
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
        await self._log_cut(failure.model, failure.usage)

    async def delayed(self, delay: ModelDelayed) -> None:
        await self._log.append(delay, harmless=True)

    async def _price(self, message: AssistantMessage, model: Model) -> None:
        """Budgets must hold for a provider that reports nothing, too."""
        if not (message.usage and message.usage.input):
            output = tokens.of_turn(message) + (0 if message.replay else tokens.of_text(message.thinking))
            message.usage = Usage(input=self._log.state.context.tokens, output=output)
            message.estimated = True
        message.cost = await self._run.models.cost(model, message.usage)

    async def _log_cut(self, model: Model, usage: Usage | None) -> None:
        self._stop_saving()
        text, thinking = ("".join(pieces) for pieces in self._pieces.values())
        if text or thinking:
            cut = AssistantMessage(model=model.id, text=text, thinking=thinking, usage=usage, cut=True)
            await self._price(cut, model)
            self._pieces, self._saved = {"text": [], "thinking": []}, {"text": 0, "thinking": 0}
            await self._log.append(cut)
        elif usage:
            cost = await self._run.models.cost(model, usage)
            await self._log.append(ModelUsed(model=model.id, purpose="step", usage=usage, cost=cost))

    def _save(self) -> None:
        self._timer = None
        self._log.save_piece(*("".join(pieces[self._saved[s] :]) for s, pieces in self._pieces.items()))
        self._saved = {stream: len(pieces) for stream, pieces in self._pieces.items()}

    def _stop_saving(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
