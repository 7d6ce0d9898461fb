"""Making room in the model's window: first by dropping old outputs and images, then by summarising."""

from pydantic import BaseModel, Field

from deskhand.agent.deciding import decide
from deskhand.agent.run import Run
from deskhand.agent.shrinking import Entry, is_bulky, shrink, size
from deskhand.agent.summary import summarise, transcript
from deskhand.base.problems import Problem
from deskhand.models import tokens
from deskhand.models.failures import ModelFailure
from deskhand.models.history import ToolResult, ToolResults
from deskhand.protocol.context import Compacted, CompactionStarted
from deskhand.protocol.events import AssistantMessage

# Shares of the room between the prefix and the size at which compaction starts.
RECENT = 0.25
LAST_STEP = 0.4
KEPT_OUTPUTS = 0.1
QUOTES = 0.25
GOAL = 0.5
SUMMARY = 0.15
ENOUGH = 0.55
LONGEST_SUMMARY = 4000
SMALLEST_ROOM = 500
OFFERED = 40


class _Needed(BaseModel):
    items: list[int] = Field(description="Their numbers, the most needed first")


async def compact(run: Run, started: CompactionStarted) -> None:
    context, window = run.log.state.context, started.window or run.models.main.window
    room = (run.threshold(window) - context.prefix_tokens) / context.scale
    if room < SMALLEST_ROOM:
        raise _too_small(run, window)
    # The estimate may show no need to compact. Then the shares are of what is there.
    wanted = max(min(room, size(context.entries)), SMALLEST_ROOM)
    split = _recent(context.entries, RECENT * wanted)
    old, recent = context.entries[:split], context.entries[split:]
    plan = Compacted(tokens_before=context.tokens, window=window)
    plan.clip = _clip(recent, LAST_STEP * (room if started.reason == "asked" else wanted))
    if size(shrink(recent, plan)) > room * ENOUGH and context.said.keys().isdisjoint(
        e.number for e in recent
    ):
        old, recent = context.entries, []  # what the model itself wrote last is too long to keep
    if any(entry.number for entry in old):
        plan.trimmed = recent[0].number if recent else old[-1].number + 1
        left = (context.tokens_after(plan) - context.prefix_tokens) / context.scale
        if started.reason != "asked" and left <= ENOUGH * wanted:
            plan.kept = await _outputs_to_keep(run, old, recent, KEPT_OUTPUTS * wanted)
        else:
            plan.summarised = plan.trimmed
            plan.quoted = await _messages_to_quote(run, plan.summarised, recent, room)
            plan.summary = await _summary(run, old, int(min(SUMMARY * room, LONGEST_SUMMARY)), started.focus)
    plan.tokens_after = context.tokens_after(plan)
    if plan.tokens_after > window:
        raise _too_long(window)
    await run.log.append(plan)


async def _summary(run: Run, old: list[Entry], limit: int, focus: str) -> str:
    context, pieces = run.log.state.context, list(transcript(entry for entry in old if entry.number))
    try:
        return await summarise(run.aside, context.summary, pieces, limit, context.scale, focus)
    except ModelFailure as failure:
        if failure.kind in ("transient", "account"):
            raise
    # Asking again would be refused again, and the conversation could never go on.
    await run.notice(
        "The model would not write a summary, so only the start and the end of the older steps are kept.",
        "模型未能写出总结，较早的步骤只保留了开头和结尾。",
    )
    return tokens.clip("\n".join([context.summary, *pieces]).strip(), limit)


def _recent(entries: list[Entry], room: float) -> int:
    """Where the turns that stay whole begin: the last step at least, and never among one event's turns."""
    start, used = len(entries), 0
    for index in range(len(entries) - 1, -1, -1):
        entry, used = entries[index], used + entries[index].tokens
        if used > room and start < len(entries):
            break
        if not isinstance(entry.turn, ToolResults) and (
            not index or entries[index - 1].number < entry.number
        ):
            start = index
    return start if start < len(entries) else 0


def _results(entries: list[Entry]) -> list[ToolResult]:
    return [result for e in entries if isinstance(e.turn, ToolResults) for result in e.turn.results]


def _clip(recent: list[Entry], room: float) -> int | None:
    """The size for an output at which all of them fit, the short ones staying whole."""
    sizes = sorted(tokens.of_text(result.text) for result in _results(recent))
    for index, own in enumerate(sizes):
        if own > (share := room / (len(sizes) - index)):
            return max(int(share), 40)
        room -= own
    return None


async def _choose(run: Run, question: str, items: dict[int, str], recent: list[Entry]) -> list[int]:
    said = list(run.log.state.context.said.values())
    material = [
        f"The task:\n{tokens.clip(said[-1], 400)}" if said else "",
        "The latest steps:\n" + tokens.clip("\n".join(transcript(recent)), 600),
        *(f"Item {number}: {tokens.clip(text, 100)}" for number, text in items.items()),
    ]
    try:
        decision = await decide(run.aside, _Needed, question, "\n\n".join(material), patient=False)
    except ModelFailure:
        return []
    return [number for number in decision.answer.items if number in items] if decision else []


async def _outputs_to_keep(run: Run, old: list[Entry], recent: list[Entry], room: float) -> list[str]:
    calls = {c.id: c for e in old if isinstance(e.turn, AssistantMessage) for c in e.turn.calls}
    offered = [r for r in _results(old) if is_bulky(r) and tokens.of_text(r.text) <= room][-OFFERED:]
    if not offered:
        return []
    items = {
        number: f"{calls[result.call].name} {calls[result.call].arguments[:200]} gave: {result.text}"
        for number, result in enumerate(offered, 1)
    }
    question = "These old outputs are about to be dropped. Which, if any, do the agent's next steps need?"
    kept = []
    for number in dict.fromkeys(await _choose(run, question, items, recent)):
        if (room := room - tokens.of_text(offered[number - 1].text)) >= 0:
            kept.append(offered[number - 1].call)
    return kept


async def _messages_to_quote(run: Run, before: int, recent: list[Entry], room: float) -> list[int]:
    """All of them if they fit. Else the last and the first, then those that hold goals and constraints."""
    said = {number: text for number, text in run.log.state.context.said.items() if number < before}
    sizes = {number: tokens.of_text(text) + tokens.FRAME for number, text in said.items()}
    if sum(sizes.values()) <= QUOTES * room:
        return list(said)
    ends, numbers = [max(said), min(said)], list(said)
    question = (
        "Which of these messages of the user's state a goal, constraint or preference that still holds?"
    )
    chosen = await _choose(run, question, said, recent) if len(said) > len(ends) else []
    quoted, used = [], 0
    for number in dict.fromkeys([*ends, *chosen, *reversed(numbers)]):
        if used + sizes[number] <= (GOAL if number in ends or number in chosen else QUOTES) * room:
            quoted.append(number)
            used += sizes[number]
    return sorted(quoted)


def _too_small(run: Run, window: int) -> Problem:
    needed = run.log.state.context.prefix_tokens
    return Problem(
        f"The model's context window ({window:,} tokens) leaves no room beside the instructions and tools "
        f"({needed:,}); give it 16,000 or more, shorten AGENTS.md, or choose another model.",
        f"模型的上下文窗口（{window:,} token）在容纳说明和工具（{needed:,}）后已无空间，"
        "请将其调到 16,000 以上、缩短 AGENTS.md，或换一个模型。",
    )


def _too_long(window: int) -> Problem:
    return Problem(
        f"The latest message does not fit the model's context window ({window:,} tokens); "
        "attach long text as a file instead, or choose a model with a larger window.",
        f"最新消息超出了上下文窗口（{window:,} token），请将长文本作为附件发送，或换用窗口更大的模型。",
    )
