"""SIGKILL at seeded points of a run with side effects. DESKHAND_TEST_KILLS=200 is the full test."""

import json
import math
import os
import random
from collections import Counter

import pytest

from deskhand.agent.closing import UNKNOWN
from support.killing import Witness
from support.long_task import FILES, MARK, WINDOW, LongTask
from support.programs import posix_only
from support.trees import tree

pytestmark = posix_only
KILLS = int(os.environ.get("DESKHAND_TEST_KILLS", "6"))
SEED = os.environ.get("DESKHAND_TEST_SEED", "0")
CASES = 6
KILLS_A_RUN = 6
# The second between saves, and time for a busy machine to commit one.
LOST_SECONDS = 1.6


@pytest.fixture(scope="module")
def tally(request):
    yield (counts := Counter())
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        if "DESKHAND_TEST_KILLS" in os.environ:
            print("", *(f"{count:6g}  {name}" for name, count in sorted(counts.items())), sep="\n")


def of(log, kind):
    return [event for event in log if event["type"] == kind]


def results_in(value):
    """The pairs of a call's id and its result, in a request of any format."""
    if isinstance(value, dict):
        id = value.get("tool_call_id") or value.get("tool_use_id") or ("output" in value and value["call_id"])
        if id:
            yield id, json.dumps(value)
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from results_in(part)


def assert_nothing_shown_is_lost(witness, log, tally):
    assert [event["number"] for event in log] == list(range(1, len(log) + 1))
    assert witness.shown == [log[event["number"] - 1] for event in witness.shown]
    for after, pieces in witness.streams:
        kept, shown = of(log[after:], "assistant_message")[0]["text"], ""
        lost = [age for age, text in pieces if not kept.startswith(shown := shown + text)]
        assert max(lost, default=0) < LOST_SECONDS
        name = "seconds of streamed text lost, at most"
        tally[name] = round(max([tally[name], *lost]), 2)


def assert_each_effect_happened_at_most_once(task, work, log, model, tally):
    calls = [call for reply in of(log, "assistant_message") for call in reply["calls"]]
    marks = {call["id"]: found[0] for call in calls if (found := MARK.search(call["arguments"]))}
    assert sorted(marks.values()) == sorted(task.marks)
    assert [result["call"] for result in of(log, "tool_finished")] == [call["id"] for call in calls]
    told = [pair for body in model.requests for pair in results_in(body.get("messages") or body["input"])]
    for result in of(log, "tool_finished"):
        assert result["outcome"] in ("ok", "unknown"), result
        if (mark := marks.get(result["call"])) not in task.effects:
            continue
        path = work / task.effects[mark]
        times = path.read_text().split("\n").count(mark) if path.exists() else 0
        assert times == 1 or (times, result["outcome"]) == (0, "unknown"), result
        if result["outcome"] == "unknown":
            assert any(id == result["call"] and UNKNOWN in text for id, text in told)
        tally[f"effects: {result['outcome']}, {'happened' if times else 'did not happen'}"] += 1


def assert_the_user_was_heard_exactly_once(witness, log, model):
    steps = [json.dumps(body) for body in model.requests if body.get("tools")]
    everything = [json.dumps(body) for body in model.requests]
    said = Counter(event["text"] for event in of(log, "user_message"))
    for text in witness.sent:
        assert said[text] == 1 or (said[text] == 0 and text not in witness.acknowledged), text
        assert max(step.count(text) for step in steps) == said[text], text
    opened = of(log, "request_opened")
    assert sorted(event["request"]["kind"] for event in opened) == ["approval", "question"]
    assert [event["id"] for event in of(log, "request_answered")] == [event["id"] for event in opened]
    assert len(set(witness.answered)) == len(witness.answered)
    (question,) = (event["id"] for event in opened if event["request"]["kind"] == "question")
    assert any(f"answer {question}" in body for body in everything)


@pytest.mark.timeout(120 + 5 * KILLS)
@pytest.mark.usefixtures("sandboxed")
@pytest.mark.parametrize("way", ["through_a_backend", "through_commands"])
def test_a_kill_at_any_point_loses_nothing_and_repeats_nothing(desk, cli, wire, way, tally, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", str(WINDOW))
    model, work, left, turn = desk.model, desk.work, math.ceil(KILLS / CASES), 0
    while left > 0:
        chance = random.Random(f"{SEED} {wire} {way} {(turn := turn + 1)}")
        task = LongTask(chance)
        model.script, model.asides, model.window, model.requests = task.reply, task.aside, WINDOW, []
        for name, text in FILES.items():
            (work / name).write_text(text)
        before = tree(work)

        witness = Witness(cli, desk.local, chance, min(left, KILLS_A_RUN))
        getattr(witness, way)()
        log = witness.log()
        assert model.refusals == []
        assert of(log, "compacted")
        assert_nothing_shown_is_lost(witness, log, tally)
        assert_each_effect_happened_at_most_once(task, work, log, model, tally)
        assert_the_user_was_heard_exactly_once(witness, log, model)
        desk.local.call("POST", f"/conversations/{witness.conversation}/undo", {"uncertain": True})
        assert tree(work) == before

        left -= len(witness.landings)
        tally.update(f"kills: {landing}" for landing in witness.landings)
        summaries = sum(bool(event["summarised"]) for event in of(log, "compacted"))
        tally.update(kills=len(witness.landings), runs=1, summaries=summaries, events=len(log))
        tally.update(compactions=len(of(log, "compacted")), messages=len(witness.acknowledged))
