"""Getting the next reply: from the right model, within the budget and the window, whatever is refused."""

from deskhand.agent import budget
from deskhand.agent.conversations import new_id
from deskhand.agent.reply import Overtaken, Reply
from deskhand.agent.run import Run
from deskhand.models.asking import Asker
from deskhand.models.failures import ModelFailure
from deskhand.models.providers import Model
from deskhand.protocol.context import CompactionStarted, Nudge
from deskhand.protocol.events import RequestOpened
from deskhand.protocol.shape import Words

# Refusals in a row that are mended before the run gives up.
MENDS = 3
# An overflow that names no limit marks the window, unless it came so early that it must be a fluke.
PLAUSIBLE_WINDOW = 8000
CUT_OFF = (
    "Your reply hit the output limit, so it is incomplete and none of its calls ran. "
    "Try again in smaller pieces: a shorter answer, or a long file in several parts."
)


class Stepper:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._log = run.log
        self._asker: Asker | None = None
        self._refusals = 0

    async def step(self) -> None:
        """Logs a reply, or else whatever has to come first."""
        run, log, context = self._run, self._log, self._log.state.context
        model = await self._model()
        if limit := await budget.reached(run, model):
            return await log.append(RequestOpened(id=new_id(), request=limit))
        if context.tokens > run.threshold(model.window) and not context.just_compacted:
            return await log.append(CompactionStarted(reason="size", window=model.window))
        if self._asker is None or self._asker.history is not context.history:
            self._asker = Asker(run.models.connections, context.history)
        try:
            await Reply(run).get(self._asker, model)
        except Overtaken:
            return None
        except ModelFailure as failure:
            self._refusals += 1
            if self._refusals > MENDS or failure.kind not in ("overflow", "images", "length"):
                raise
            return await self._mend(failure)
        self._refusals = 0
        return None

    async def _model(self) -> Model:
        main = self._run.models.main
        if main.vision is not False or not self._log.state.context.has_new_images:
            return main
        if vision := await self._run.models.vision():
            en = f"{main.id} cannot see images, so {vision.id} answers this turn."
            zh = f"{main.id} 无法识别图片，本轮由 {vision.id} 回答。"
        else:
            en = f"{main.id} cannot see images, so they are left out; choose a vision model in the settings."
            zh = f"{main.id} 无法识别图片，图片已略去；请在设置中选择视觉模型。"
        await self._run.notice(en, zh)
        return vision or main

    async def _mend(self, failure: ModelFailure) -> None:
        models, size = self._run.models, self._log.state.context.tokens
        if failure.kind == "images":
            models.learn(failure, vision=False)
        elif failure.kind == "length":
            why = Words(en="The reply hit the output limit; asking again", zh="回答达到输出上限，正在重试")
            await self._log.append(Nudge(text=CUT_OFF, why=why))
        else:
            known = failure.model.window
            marks_window = size >= PLAUSIBLE_WINDOW and failure.status != 413  # a 413 is about bytes
            window = min(known, failure.window or (size if marks_window else known))
            models.learn(failure, window=window)
            await self._log.append(CompactionStarted(reason="overflow", window=window))
