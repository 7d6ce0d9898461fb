"""`/goal`: working on until a judge finds the goal met."""

from typing import TYPE_CHECKING

from deskhand.agent.run import Run
from deskhand.base.problems import Problem
from deskhand.features.goal.event import Goal, dropping
from deskhand.protocol.events import Event, Note
from deskhand.runtime.feature import Feature, Meaning, Routes, SlashCommand

if TYPE_CHECKING:
    from fastapi import APIRouter

MAX_CHARACTERS = 4000
TOLD = "The next message is a goal. Work until it is met, and leave proof: a judge will check what you ran."


async def _meaning(text: str) -> Meaning:
    if not 0 < len(text) <= MAX_CHARACTERS:
        raise Problem(
            f"Write the goal after /goal, in at most {MAX_CHARACTERS:,} characters; `/goal off` drops it.",
            f"请在 /goal 后写出目标（最多 {MAX_CHARACTERS:,} 个字符）；`/goal off` 可放弃目标。",
        )
    if text.lower() == "off":
        return Meaning(dropping())
    return Meaning([Goal(text=text), Note(topic="goal", text=TOLD, lasting=False)], message=text)


async def _on_answer(run: Run) -> list[Event]:
    goal = run.log.state.context.standing.get("goal")
    if not isinstance(goal, Goal) or goal.status != "active":
        return []
    from deskhand.features.goal.judge import judge

    return await judge(run, goal)


def _routes() -> "APIRouter":
    from deskhand.features.goal.routes import router

    return router


GOAL = SlashCommand(
    "goal",
    ("what must be true", "要达成的结果"),
    ("Keep working until a judge finds the goal met", "持续工作，直到评判认定目标已达成"),
    _meaning,
)
FEATURE = Feature(
    "goal", events=(Goal,), commands=(GOAL,), on_answer=_on_answer, routes=Routes(_routes, "goal")
)
