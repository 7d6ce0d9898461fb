import json
import os
from typing import Literal

import pytest

from deskhand.agent.aside import Aside
from deskhand.agent.deciding import decide
from deskhand.base.problems import Problem
from deskhand.models.roles import Roles
from support.mock_model import step


def verdict(answer, reason="", confidence=0.9):
    return {"text": json.dumps({"reason": reason, "answer": answer, "confidence": confidence})}


def states(run):
    return [(goal["status"], goal["round"]) for goal in run.of("goal")]


def test_it_works_on_until_the_judge_sees_the_goal_in_the_receipt(desk, home, wire):
    home.settings.write_text(f'roles.fast = "via-{wire}/quick"\n' + home.settings.read_text())
    desk.model.asides = lambda body: verdict("created: report.md" in json.dumps(body), "There is no report.")
    script = [
        {"text": "I wrote it"},
        step("write_file", path="report.md", content="x"),
        {"text": "Now I did"},
    ]
    run = desk.run(*script, prompt="/goal report.md exists")
    assert (run.status, states(run)) == ("done", [("active", 0), ("active", 1), ("met", 2)])
    assert "There is no report." in json.dumps(desk.model.requests[2])
    assert {request["model"] for request in desk.model.requests if not request.get("tools")} == {"quick"}
    assert desk.run({"text": "Hi"}, conversation=run.conversation).of("goal") == []


def test_a_goal_that_is_never_met_ends_after_its_rounds(desk):
    desk.model.asides = lambda body: verdict(True, confidence=0.2)
    run = desk.run(prompt="/goal the impossible")
    assert (run.status, states(run)[-1]) == ("failed", ("unmet", 20))


def test_a_goal_pauses_at_the_budget_and_can_be_dropped(desk):
    desk.model.asides = lambda body: verdict(False)
    run = desk.run(prompt="/goal the impossible", budget={"tokens": 3000})
    assert run[-1]["request"]["kind"] == "budget"
    desk.local.call("DELETE", f"/conversations/{run.conversation}/goal")
    ended = desk.answer(run)
    assert (ended.status, states(ended)) == ("done", [("dropped", 0)])


def test_an_unreadable_verdict_is_never_taken_for_success(desk):
    run = desk.run(prompt="/goal anything")
    assert (states(run)[-1], "could not be read" in run.problem) == (("unmet", 1), True)


def test_a_goal_meant_for_afterwards_does_not_take_over_the_run(desk):
    id = desk.run(step("ask_user", question="Ready?")).conversation
    with pytest.raises(Problem, match="cannot be queued"):
        desk.local.call("POST", f"/conversations/{id}/messages", {"text": "/goal more", "later": True})
    assert states(desk.log(id)) == []


def test_a_goal_needs_its_text(desk):
    with pytest.raises(Problem, match="Write the goal"):
        desk.run(prompt="/goal")


def test_decide_gives_only_an_answer_of_the_kind_asked_for(desk):
    local, paid = desk.local, []

    async def record(event):
        paid.append(event.purpose)

    async def choose():
        model = await local.runs.library.find("openai/mock", local.account, os.environ)
        aside = Aside(Roles(local.runs.library, local.account, os.environ, model), record)
        return await decide(aside, Literal["red", "green"], "Which colour?", "Grass")

    desk.model.asides = [verdict("blue"), {"text": "Sure! " + verdict("green", confidence=80)["text"]}]
    decision = local.wait(choose())
    assert (decision.answer, decision.confidence, paid) == ("green", 0.8, ["decision"] * 2)
