"""One tool call on its way through the pipeline: validate, declare, judge, checkpoint, execute, bound."""

import asyncio
import time
from dataclasses import replace

from deskhand.agent.clearance import Clearance
from deskhand.agent.closing import bare_title
from deskhand.agent.offers import Scope
from deskhand.agent.output import Output
from deskhand.agent.recording import log_with_changes, record_jobs
from deskhand.agent.run import Run
from deskhand.agent.tool import Result, Tool, ToolContext, ToolError, Unanswered
from deskhand.base.logs import as_problem
from deskhand.guard.audit import Row
from deskhand.guard.policy import Decision, Policy
from deskhand.protocol.effects import Effect
from deskhand.protocol.events import Event, Outcome, ToolFinished, ToolStarted
from deskhand.protocol.messages import ToolCall
from deskhand.protocol.requests import ApprovalItem, Question

STOPPED = "Stopped before it finished; it may have had part of its effect."
STOPPED_WAITING = (
    "Interrupted while it waited for the user to allow a host; it may have had part of its effect."
)


class Call:
    """After `prepare` it has a `refusal`, or needs an `approval`, or may execute."""

    def __init__(self, run: Run, call: ToolCall) -> None:
        self._run = run
        self._call = call
        self._title = bare_title(call)
        self._decisions: list[tuple[Effect, Decision]] = []
        self._started = time.monotonic()
        self._output = Output(
            run.log.workspace.files / f"output-{call.id}.txt",
            lambda text: run.log.audience.delta("output", text, call.id),
        )
        self._clearance = Clearance(run, call.id, call.name)
        self._ready: tuple[Tool, ToolContext] | None = None
        self.refusal: tuple[Outcome, str] | None = None
        self.approval: ApprovalItem | None = None

    @property
    def changes_things(self) -> bool:
        return not self.refusal and any(e.kind not in ("read", "tool") for e, _ in self._decisions)

    def can_join(self, others: "list[Call]") -> bool:
        """Not one on the same subject, which may use what the other got."""
        is_free = self._ready and self._ready[0].overlaps and self.changes_things and not self.approval
        return bool(is_free) and all(self._title != other._title for other in others)

    @property
    def audit(self) -> list[Row]:
        verdict = "ask" if self.approval else "deny" if self.refusal else "allow"
        return self._clearance.rows(self._decisions, verdict)

    async def prepare(self) -> "Call":
        try:
            await self._prepare()
        except Exception as error:
            self.refusal = "error", self._explain(error)
        return self

    async def _prepare(self) -> None:
        run, log, id = self._run, self._run.log, self._call.id
        scope = Scope(run.guard.account, log.workspace.path, run.environment, run.services)
        tool = await run.toolbox.parse(self._call, scope)
        self._title = tool.title(log.workspace)
        if denial := log.state.denials.get(id):
            note = f" Their note: {denial.text}" if denial.text else " Do not try it another way."
            self.refusal = "denied", f"The user denied this call, so it was not run.{note}"
            return
        self._clearance = Clearance(run, id, tool.called())
        policy = self._clearance.policy()
        context = ToolContext(
            conversation=log.conversation,
            call=id,
            workspace=log.workspace,
            environment=run.environment,
            facts={} if id == log.state.requested else log.state.facts,
            output=self._output,
            services=run.services,
            toolbox=run.toolbox,
            answer=log.state.answers.get(id),
            guard=run.guard,
            policy=policy,
            is_trusted=self._clearance.is_trusted,
            interrupt=self._clearance.interrupt,
            scope=scope,
            aside=run.aside,
            addresses=log.state.addresses,
            visiting=self._clearance.visiting,
            unheard=set() if id == log.state.requested else log.state.context.unheard,
        )
        self._ready = tool, context
        ruled = [Effect(kind="tool", target=tool.called())] if policy.tool_actions - {"automatic"} else []
        effects = [] if "off" in policy.tool_actions else await tool.effects(context)
        self._title = tool.title(log.workspace)  # it may only now know what it acts on
        await self._judge(policy, ruled + effects)

    async def _judge(self, policy: Policy, effects: list[Effect]) -> None:
        self._decisions += await self._clearance.judge(policy, effects)
        for effect, decision in self._decisions:
            if decision.verdict == "deny":
                why = f" {effect.why.en}" if effect.why else ""
                self.refusal = (
                    "denied",
                    f"Refused ({effect.target[:200]}), so it was not run. {decision.en}{why}",
                )
                return
        self.approval = self._clearance.item(self._title.words(), self._decisions)

    async def change(self) -> None:
        """Execute between a logged start and a logged result, so that it can never run twice.

        If the checkpoint finds something that it cannot protect, the call needs an `approval` instead.
        """
        from deskhand.agent.protection import Protection

        assert self._ready
        log, context = self._run.log, self._ready[1]
        protection = Protection(
            self._run, context, self._clearance, [effect for effect, _ in self._decisions]
        )
        try:
            await self._judge(context.policy, await protection.begin())
        except Exception as error:
            self.refusal = "error", self._explain(error)
        if self.refusal or self.approval:
            return await protection.cancel()
        await record_jobs(log, self._run.guard, watch_on=False)
        previews = [effect.preview for effect, _ in self._decisions if effect.preview]
        title = self._title.words()
        started = ToolStarted(call=self._call.id, title=title, previews=previews, final=protection.final())
        await log.append(started, audit=self.audit)
        self._clearance.declared = {(effect.kind, effect.target) for effect, _ in self._decisions}
        self._clearance.holding = title
        try:
            with protection.excusing_jobs():
                ending = await self.execute()
        except asyncio.CancelledError:
            self._clearance.holding = None
            stopped = Result(STOPPED_WAITING if log.state.request else STOPPED, previews=previews)
            await log_with_changes(log, self._run.guard, self._call.id, self._finish("stopped", stopped))
            raise
        self._clearance.holding = None
        assert not isinstance(ending, Question), "only a call that changes nothing may ask a question"
        return await log_with_changes(log, self._run.guard, self._call.id, ending)

    async def execute(self) -> list[Event] | Question:
        """The events that close the call, or the question that it must have answered first."""
        if self.refusal:
            return self._finish(self.refusal[0], Result(self.refusal[1]))
        assert self._ready
        tool, context = self._ready
        self._started = time.monotonic()
        try:
            result = await tool.run(context)
        except Unanswered as unanswered:
            return unanswered.question
        except Exception as error:
            result = Result(self._explain(error), failed=True)
        if denial := self._run.log.state.denials.get(self._call.id):
            result = replace(
                result, text=f"{result.text}\n[The user denied a host. {denial.text}".strip() + "]"
            )
        return self._finish("error" if result.failed else "ok", result)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, OSError) and error.strerror:
            return f"Error: {error.strerror}" + (f": {error.filename}" if error.filename else "")
        if isinstance(error, ToolError) or (isinstance(error, ValueError) and "null" in str(error)):
            return f"Error: {error}"
        return f"Error: {as_problem(error, self._run.guard.account.installation.home).en}"

    def _finish(self, outcome: Outcome, result: Result) -> list[Event]:
        text, output_file = self._output.finish(result.text)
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
            sent=list(result.sent),
        )
        return [*result.events, finished]
