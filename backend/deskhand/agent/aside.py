"""Small requests beside the conversation: titles, summaries and decisions. They offer no tools."""

from collections.abc import Awaitable, Callable, Sequence

from deskhand.models import tokens
from deskhand.models.asking import Asker
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History, UserTurn
from deskhand.models.providers import Model
from deskhand.models.roles import Roles
from deskhand.protocol.events import Event, ModelDelayed, ModelUsed, Stream
from deskhand.protocol.messages import Usage
from deskhand.protocol.spending import Purpose

Record = Callable[[Event], Awaitable[None]]
# Of a model's window, what an aside may fill: estimates err, and the answer needs room.
SHARE = 0.55


class Aside:
    """What each request cost is given to `record`, so that receipts and budgets count it."""

    def __init__(self, models: Roles, record: Record) -> None:
        self.models = models
        self._record = record

    async def write(
        self, purpose: Purpose, model: Model, instructions: str, material: str, *, patient: bool = True
    ) -> str:
        """If `model` cannot answer, the main model does. Material that does not fit loses its middle."""
        models = self.models

        async def fallbacks() -> Sequence[Model]:
            return [other for other in (models.main, *await models.fallbacks()) if other.id != model.id]

        turn = UserTurn(tokens.clip(material, SHARE * model.window))
        asker = Asker(models.connections, History(instructions, turns=[turn]))
        listener = _Listener(models, self._record, purpose, patient)
        try:
            reply, replier = await asker.reply(model, fallbacks, listener, patient=patient)
        except ModelFailure as failure:
            if failure.kind == "length" and (text := "".join(listener.text).strip()):
                return text
            if model.id == models.main.id or failure.kind not in ("account", "overflow"):
                raise
            return await self.write(purpose, models.main, instructions, material, patient=patient)
        estimate = Usage(
            input=tokens.of_text(instructions) + tokens.of_turn(turn), output=tokens.of_turn(reply)
        )
        await listener.paid(replier, reply.usage or estimate)
        return reply.text.strip()


class _Listener:
    def __init__(self, models: Roles, record: Record, purpose: Purpose, patient: bool) -> None:
        self.text: list[str] = []
        self._models = models
        self._record = record
        self._purpose: Purpose = purpose
        self._patient = patient

    def add(self, stream: Stream, text: str) -> None:
        if stream == "text":
            self.text.append(text)

    async def paid(self, model: Model, usage: Usage) -> None:
        cost = await self._models.cost(model, usage)
        await self._record(ModelUsed(model=model.id, purpose=self._purpose, usage=usage, cost=cost))

    async def failed(self, failure: ModelFailure) -> None:
        if failure.kind != "length":
            self.text.clear()
        if failure.usage:
            await self.paid(failure.model, failure.usage)

    async def ready(self, model: Model) -> None:
        pass

    async def delayed(self, delay: ModelDelayed) -> None:
        if self._patient:
            await self._record(delay)
