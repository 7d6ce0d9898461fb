"""Policy, grants and approvals as they stand for one call."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from deskhand.agent.conversations import new_id
from deskhand.agent.run import Run
from deskhand.agent.tool import visits
from deskhand.guard.audit import Row
from deskhand.guard.policy import TRUST, Decision, Policy
from deskhand.guard.reach import Destination, Gate
from deskhand.guard.rules import Rules
from deskhand.protocol.effects import Effect
from deskhand.protocol.events import RequestAnswered, RequestOpened
from deskhand.protocol.receipts import HostContacted
from deskhand.protocol.requests import Answer, Approval, ApprovalItem, Question
from deskhand.protocol.safety import Grant
from deskhand.protocol.shape import Words

UNDOABLE = ("write", "delete", "execute", "read", "visit")
APPROVED = Decision("allow", "grant")


Meaning = Callable[[Destination], Effect]


def host_effect(name: str, private: bool) -> Effect:
    return Effect(kind="connect_private" if private else "connect", target=name, lasting=True)


def connects(destination: Destination) -> Effect:
    return host_effect(destination.name, destination.private)


class Clearance:
    def __init__(self, run: Run, call: str, tool: str) -> None:
        self._run = run
        self._state = run.log.state
        self._call = call
        self._tool = tool
        self._work = asyncio.current_task()
        self._noted: set[tuple[str, bool]] = set()
        self._refused: set[str] = set()
        self._denied: set[str] = set()
        self.grants: Sequence[Grant] = ()
        # While the call runs, a request can be raised under this title.
        self.holding: Words | None = None
        # The kinds and targets that went on record as the call started.
        self.declared: set[tuple[str, str]] = set()

    def policy(self) -> Policy:
        run = self._run
        rules = Rules(
            run.guard.account.installation.settings.read().rules, self._state.agent, run.log.workspace
        )
        return Policy(self._state.mode, run.log.workspace, rules, self._tool)

    async def load_grants(self) -> None:
        log = self._run.log
        self.grants = await self._run.guard.grants.in_force(log.conversation, str(log.workspace.path))

    async def is_trusted(self) -> bool:
        await self.load_grants()
        trust = ("unconfined", TRUST, "project")
        return self._state.mode != "plan" and any((g.kind, g.target, g.scope) == trust for g in self.grants)

    def was_approved(self, effect: Effect) -> bool:
        """Compared whole: if the file has changed meanwhile, so has the diff that was approved."""
        return effect in self._state.approved.get(self._call, ())

    def decide(self, policy: Policy, effect: Effect) -> Decision:
        decision = policy.judge(effect, self.grants)
        return APPROVED if decision.verdict == "ask" and self.was_approved(effect) else decision

    async def judge(self, policy: Policy, effects: Sequence[Effect]) -> list[tuple[Effect, Decision]]:
        decisions = [(effect, policy.judge(effect)) for effect in effects]
        if all(decision.verdict == "allow" for _, decision in decisions):
            return decisions
        await self.load_grants()
        return [(e, await self._objection(e, policy) or self.decide(policy, e)) for e in effects]

    async def _objection(self, effect: Effect, policy: Policy) -> Decision | None:
        """Only to a command that nothing but trust in its project lets through."""
        if (
            effect.kind != "unconfined"
            or self.decide(policy, effect).by != "grant"
            or self.was_approved(effect)
        ):
            return None
        settings = self._run.guard.account.installation.settings.read()
        if not settings.second_opinion or any(grant.target == effect.target for grant in self.grants):
            return None
        from deskhand.agent.second_opinion import doubt

        return await doubt(self._run, effect.target)

    def item(self, title: Words, decisions: Sequence[tuple[Effect, Decision]]) -> ApprovalItem | None:
        asked = [(effect, decision) for effect, decision in decisions if decision.verdict == "ask"]
        if not asked:
            return None
        reasons = {decision.en: decision.zh for _, decision in asked}
        state = self._run.log.state
        return ApprovalItem(
            call=self._call,
            title=title,
            effects=[effect for effect, _ in asked],
            reason=Words(en=" ".join(reasons), zh="".join(reasons.values())),
            undoable=all(effect.kind in UNDOABLE for effect, _ in decisions),
            by=state.requested_by if self._call == state.requested else None,
        )

    def rows(self, decisions: Sequence[tuple[Effect, Decision]], verdict: str) -> list[Row]:
        """What the user approved for this call was recorded when they did."""
        return [
            self._run.guard.audit.row(
                kind=effect.kind,
                target=effect.target,
                decision={"allow": "allowed", "ask": "asked", "deny": "denied"}[verdict],
                by=decision.by,
                tool=self._tool,
                conversation=self._run.log.conversation,
            )
            for effect, decision in decisions
            if decision.verdict == verdict and decision is not APPROVED
        ]

    def visiting(self, known: bool) -> Gate:
        meaning = partial(visits, known=known)
        return Gate(
            permitted=partial(self.permitted, meaning=meaning),
            ask=partial(self.ask, meaning=meaning),
            note=partial(self.note, meaning=meaning),
        )

    async def _judge_hosts(
        self, destinations: Sequence[Destination], meaning: Meaning
    ) -> list[tuple[Effect, Decision]]:
        return await self.judge(self.policy(), list(map(meaning, destinations)))

    async def permitted(self, destination: Destination, meaning: Meaning = connects) -> bool | None:
        ((_, decision),) = await self._judge_hosts([destination], meaning)
        if decision.verdict == "ask" and destination.name not in self._refused:
            return None
        return decision.verdict == "allow"

    async def ask(self, destinations: Sequence[Destination], meaning: Meaning = connects) -> bool:
        log, state = self._run.log, self._state
        async with log.asking:
            if self.holding:
                await log.until(lambda: state.request is None)
            decisions = await self._judge_hosts(destinations, meaning)
            names = {destination.name for destination in destinations}
            if self.holding and not names <= self._refused and (item := self.item(self.holding, decisions)):
                opened = RequestOpened(id=new_id(), request=Approval(items=[item]), held=True)
                await log.append(opened, audit=self.rows(decisions, "ask"))
                await log.until(lambda: state.request is None)
                decisions = await self._judge_hosts(destinations, meaning)
                self._denied.update(e.target for e, decision in decisions if decision.verdict == "ask")
            self._refused.update(
                effect.target for effect, decision in decisions if decision.verdict != "allow"
            )
            return self._refused.isdisjoint(names)

    async def interrupt(self, question: Question) -> Answer:
        """Cancelling it takes the question back, unless the whole run is being cancelled."""
        log, state = self._run.log, self._state
        async with log.asking:
            await log.until(lambda: state.request is None)
            opened = RequestOpened(id=new_id(), request=question, held=True)
            try:
                await log.append(opened)
                await log.until(lambda: state.request is None)
            except asyncio.CancelledError:
                if (
                    state.request
                    and state.request.id == opened.id
                    and self._work
                    and not self._work.cancelling()
                ):
                    await log.append(RequestAnswered(id=opened.id, answer=Answer(accept=False)))
                raise
            return state.answers[question.call]

    async def note(self, destination: Destination, allowed: bool, meaning: Meaning = connects) -> None:
        if (destination.name, allowed) in self._noted:
            return
        self._noted.add((destination.name, allowed))
        ((effect, decision),) = await self._judge_hosts([destination], meaning)
        outcome = Decision(
            "allow" if allowed else "deny", decision.by if decision.verdict != "ask" else "built-in"
        )
        # A denial of the user's was recorded with their answer.
        is_recorded = destination.name in self._denied or (
            allowed and (effect.kind, effect.target) in self.declared
        )
        rows = [] if is_recorded else self.rows([(effect, outcome)], outcome.verdict)
        if self.holding:
            contacted = HostContacted(call=self._call, host=destination.name, allowed=allowed)
            await self._run.log.append(contacted, audit=rows)
        else:  # a background job, which may have outlived the run
            await self._run.guard.audit.write(rows)
