"""One tool call on its way through the pipeline: validate, declare, judge, execute, bound."""

import asyncio
import time

from deskhand.agent.output import Output
from deskhand.agent.run import Run
from deskhand.agent.tool import Result, Title, Tool, ToolContext, ToolError, Unanswered
from deskhand.base.logs import as_problem
from deskhand.guard.policy import judge
from deskhand.protocol.effects import Effect
from deskhand.protocol.events import Event, Outcome, ToolFinished, ToolStarted
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import ApprovalItem, Question


def bare_title(call: ToolCall) -> Title:
    return Title("Use", "Used", "使用", call.name)


class Call:
    """After `prepare` it has a `refusal`, or needs an `approval`, or may execute."""

    def __init__(self, run: Run, call: ToolCall) -> None:
        log = run.log
        self._run = run
        self._call = call
        self._tool: Tool | None = None
        self._title = bare_title(call)
        self._effects: list[Effect] = []
        self._started = time.monotonic()
        self._context = ToolContext(
            conversation=log.conversation,
            call=call.id,
            workspace=run.workspace,
            environment=run.environment,
            facts=log.state.facts,
            output=Output(
                run.workspace.files / f"output-{call.id}.txt",
                lambda text: log.audience.delta("output", text, call.id),
            ),
            services=run.services,
            toolbox=run.toolbox,
            answer=log.state.answers.get(call.id),
        )
        self.refusal: tuple[Outcome, str] | None = None
        self.approval: ApprovalItem | None = None

    @property
    def changes_things(self) -> bool:
        return self.refusal is None and any(effect.kind != "read" for effect in self._effects)

    async def prepare(self) -> "Call":
        try:
            self._tool = self._run.toolbox.parse(self._call)
            self._title = self._tool.title(self._run.workspace)
            if denial := self._run.log.state.denials.get(self._call.id):
                note = f" Their note: {denial.text}" if denial.text else " Do not try it another way."
                self.refusal = "denied", f"The user denied this call, so it was not run.{note}"
                return self
            self._effects = await self._tool.effects(self._context)
        except Exception as error:
            self.refusal = "error", self._explain(error)
        else:
            self._judge()
        return self

    def _judge(self) -> None:
        state = self._run.log.state
        asked = []
        for effect in self._effects:
            objection = judge(effect, state.mode, self._run.workspace, state.grants)
            if objection and objection.verdict == "deny":
                self.refusal = "denied", f"Refused, so it was not run. {objection.en}"
                return
            # Compared whole: if the file has changed meanwhile, so has the diff that was approved.
            if objection and effect not in state.approved.get(self._call.id, ()):
                asked.append((effect, objection))
        if asked:
            effects, reason = [effect for effect, _ in asked], asked[0][1].reason
            self.approval = ApprovalItem(
                call=self._call.id, title=self._title.words(), effects=effects, reason=reason
            )

    async def change(self) -> None:
        """Execute between a logged start and a logged result, so that it can never run twice."""
        previews = [effect.preview for effect in self._effects if effect.preview]
        log = self._run.log
        await log.append(ToolStarted(call=self._call.id, title=self._title.words(), previews=previews))
        try:
            ending = await self.execute()
        except asyncio.CancelledError:
            stopped = Result(
                "Stopped before it finished; it may have had part of its effect.", previews=previews
            )
            await log.append(*self._finish("stopped", stopped))
            raise
        assert not isinstance(ending, Question), "only a call that changes nothing may ask a question"
        await log.append(*ending)

    async def execute(self) -> list[Event] | Question:
        """The events that close the call, or the question that it must have answered first."""
        if self.refusal or self._tool is None:
            outcome, text = self.refusal or ("error", "")
            return self._finish(outcome, Result(text))
        self._started = time.monotonic()
        try:
            result = await self._tool.run(self._context)
        except Unanswered as unanswered:
            return unanswered.question
        except Exception as error:
            result = Result(self._explain(error), failed=True)
        return self._finish("error" if result.failed else "ok", result)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, OSError) and error.strerror:
            return f"Error: {error.strerror}" + (f": {error.filename}" if error.filename else "")
        if isinstance(error, ToolError) or (isinstance(error, ValueError) and "null" in str(error)):
            return f"Error: {error}"
        return f"Error: {as_problem(error, self._run.home).en}"

    def _finish(self, outcome: Outcome, result: Result) -> list[Event]:
        text, output_file = self._context.output.finish(result.text)
        finished = ToolFinished(
            call=self._call.id,
            outcome=outcome,
            title=self._title.words(done=outcome == "ok" or bool(outcome == "error" and result.previews)),
            text=text,
            output_file=output_file,
            images=list(result.images),
            previews=list(result.previews),
            seconds=round(time.monotonic() - self._started, 3),
            facts=dict(result.facts),
        )
        return [*result.events, finished]
