"""A fork is a whole conversation of its own, and any mix of changes to the past leaves a valid one."""

import random
import shutil

import pytest
from sqlalchemy import select

from deskhand.agent.rewinding import visible
from deskhand.base.tables import usage
from support.mock_model import call, step
from support.programs import posix_only


def test_a_fork_has_the_calls_results_and_nothing_later_and_spends_nothing(past, desk, wire):
    def spent():
        database = desk.local.runs.installation.database

        async def read():
            return await database.run(lambda connection: connection.execute(select(usage)).all())

        return desk.local.wait(read())

    past.say("Mistake")
    past.post("rewind")
    past.say("Plan", {"text": "Listing", **step("todo", items=["a"])}, {"text": "Planned"})
    past.say("Later")
    original, before, paid = past.id, past.log, spent()

    forked = past.post("fork", message=past.number("Listing"))
    assert (forked["title"], forked["workspace"], spent()) == ("Plan (2)", str(desk.work), paid)
    past.id = forked["id"]
    assert [(e["conversation"], e["number"]) for e in past.log] == [
        (past.id, number + 1) for number in range(len(past.log))
    ]
    told = past.told()
    assert [word in told for word in ("list saved", "Planned", "Later", "Mistake")] == [True] + [False] * 3
    assert desk.log(original) == before


def test_a_fork_of_a_compacted_conversation_tells_the_model_the_same(past, desk):
    past.say("Dropped")
    past.post("rewind")
    past.steer("Keep these words", "And these", [], [{"text": "Long. " * 3000}])
    past.say("More", {"text": "Longer. " * 3000})
    assert past.say("/compact").of("compacted")[0]["summarised"]
    forked = past.post("fork")
    past.told()
    past.id = forked["id"]
    past.told()
    assert desk.model.requests[-1]["messages"] == desk.model.requests[-2]["messages"]


@posix_only
def test_a_fork_has_its_own_copy_of_a_long_output(past, desk):
    desk.trust()
    past.say("Count", step("shell", command="seq 20000"), {"text": "Counted"})
    original, past.id = past.id, past.post("fork")["id"]
    shutil.rmtree(desk.local.account.folder / "conversations" / original)
    path = past.log.results[0]["text"].split("the whole in ")[1].split(" …]")[0]
    assert "12345" in past.say("Find", step("grep", pattern="^12345$", path=path)).results[0]["text"]


def test_forking_leaves_a_waiting_run_waiting_and_the_fork_ended(past, desk):
    past.say("Ask me", step("ask_user", question="Which?"))
    original, forked = past.id, past.post("fork")
    assert (forked["status"], [r["conversation"] for r in desk.local.pending()]) == ("stopped", [original])
    past.id = forked["id"]
    assert "was forked" in past.told()


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_changes_to_the_past_makes_a_provider_refuse(past, model, seed):
    choose = random.Random(seed)

    def reply(_):
        calls = [call("todo", items=["a"]), call("glob", pattern="*"), call("ask_user", question="Well?")]
        chosen = choose.sample(calls, choose.randint(1, 3)) if choose.random() < 0.5 else []
        return {"text": "Words. " * choose.choice([1, 900]), "thinking": "Hm", "calls": chosen}

    def status():
        return past.call("GET", "")["status"]

    model.script = reply
    for turn in range(30):
        wire = f"via-{choose.choice(['chat', 'responses', 'anthropic'])}/mock"
        events = visible(past.log) if past.id else []
        messages = [e for e in events if e["type"] in ("user_message", "assistant_message")]
        action = choose.choice(["say", "say", "say", "steer", "compact", "delete", "delete", "fork"])
        action = choose.choice([action] * 8 + ["retry", "rewind", "retry", "rewind", "clear"])
        target = choose.choice(messages)["number"] if messages else 0
        can_go_back = any(e["type"] == "user_message" and e["number"] <= target for e in messages)
        if action == "delete" and target:
            past.call("DELETE", f"/messages/{target}")
        elif action == "fork" and target:
            past.id = past.post("fork", message=target)["id"]
        elif action == "rewind" and can_go_back:
            past.post("rewind", message=target)
        elif action == "retry" and can_go_back:
            assert past.desk.follow(past.post("retry", message=target, model=wire)).status != "failed"
        elif action == "clear" and target:
            past.post("clear")
        elif action == "steer" and target and status() == "waiting":
            past.post("messages", text=f"Steer {turn}")
        else:
            compacting = action == "compact" and target and status() != "waiting"
            request = {"conversation": past.id, "workspace": str(past.desk.work), "model": wire}
            handle = past.desk.local.start(request | {"prompt": "/compact" if compacting else f"Turn {turn}"})
            past.id = handle["conversation"]
            assert past.desk.follow(handle).status != "failed"
        assert model.refusals == []
