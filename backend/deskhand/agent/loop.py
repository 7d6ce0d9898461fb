"""Ask the model, run the tools, repeat. Everything it knows is in the log, so it can start anywhere."""

from deskhand.agent.closing import closing, queued_messages
from deskhand.agent.conversations import new_id
from deskhand.agent.pipeline import run_calls
from deskhand.agent.repeats import WARNING
from deskhand.agent.run import Run
from deskhand.agent.stepping import Stepper
from deskhand.protocol.context import Nudge
from deskhand.protocol.events import RequestOpened
from deskhand.protocol.requests import StepLimit
from deskhand.protocol.shape import Words


async def work(run: Run) -> None:
    """Until the run is done or waits for the user."""
    log, state, stepper = run.log, run.log.state, Stepper(run)
    while state.status == "running":
        if state.open_calls:
            await run_calls(run)
        elif state.queued:
            await log.append(*queued_messages(state))
        elif state.compacting:
            from deskhand.agent.compaction import compact

            await compact(run, state.compacting)
        elif state.has_answer:
            await _conclude(run)
        elif state.repeats.should_warn:
            why = Words(
                en="The same call keeps failing; the model was told", zh="同一调用反复失败，已提醒模型"
            )
            await log.append(Nudge(text=WARNING, why=why))
        elif state.steps >= state.max_steps:
            await log.append(RequestOpened(id=new_id(), request=StepLimit(steps=state.steps)))
        else:
            state.repeats.check()
            await stepper.step()


async def _conclude(run: Run) -> None:
    for hook in run.on_answer if run.log.state.tally.steps else ():
        if events := await hook(run):
            return await run.log.append(*events)
    return await run.log.append(*await closing(run.log, run.guard, "done"))
