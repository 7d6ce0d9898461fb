import itertools
import json
import random

import pytest

from deskhand.models import tokens
from support.mock_model import call, step
from support.pictures import picture

GOAL = "Migrate every page. 绝对不要改动 legacy/ 目录。 Keep the dates in ISO format!"
OVERFLOW = {"status": 400, "body": {"error": {"message": "x", "code": "context_length_exceeded"}}}


@pytest.fixture
def small(model, monkeypatch):
    model.window = 8000
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "8000")


def reads(desk, count, words=400):
    for number in range(count):
        (desk.work / f"{number}.txt").write_text(
            f"page{number} " + "river stone " * (words // 2) + f"end{number}"
        )
    return [step("read_file", path=f"{number}.txt") for number in range(count)]


def chatter(count):
    return [step("glob", pattern=f"{n}*") | {"text": f"Remark {n}: " + "so on " * 60} for n in range(count)]


def steps(model):
    return [request for request in model.requests if request.get("tools")]


def last(model):
    return json.dumps(steps(model)[-1], ensure_ascii=False)


def test_old_outputs_go_first_and_the_log_keeps_them(desk, small, wire):
    run = desk.run(*reads(desk, 12), {"text": "Done"}, prompt=GOAL)
    first = run.of("compacted")[0]
    assert run.status == "done"
    assert (first["summarised"], first["tokens_before"] > 6400 > 4800 > first["tokens_after"]) == (0, True)
    assert max(map(desk.model.tokens, desk.model.raw)) <= 6800
    assert ("end0" in last(desk.model), "end11" in last(desk.model)) == (False, True)
    assert all(f"end{n}" in result["text"] for n, result in enumerate(desk.log(run.conversation).results))


def test_the_fast_model_chooses_which_old_output_stays(desk, model, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "16000")
    model.asides = [{"text": '```json\n{"answer": {"items": [2, 99]}, "confidence": 90}\n```'}]
    run = desk.run(*reads(desk, 18), {"text": "Done"})
    assert run.of("compacted")[0]["kept"] == [run.results[1]["call"]]
    assert ("end0" in last(model), 'end1"' in last(model).replace("\\n", "")) == (False, True)


def test_a_summary_keeps_the_users_words_the_todo_list_and_the_instructions(desk, small, wire):
    (desk.work / "AGENTS.md").write_text("Always sign off with ~K")
    desk.model.asides = lambda body: {"text": "The pages so far are migrated."}
    todo = step("todo", items=[{"text": "迁移第 7 页 (exactly)", "status": "active"}])
    run = desk.run(todo, *chatter(120), {"text": "Done"}, prompt=GOAL)
    assert run.status == "done"
    assert len([event for event in run.of("compacted") if event["summarised"]]) > 1
    request = last(desk.model)
    for kept in (GOAL, "迁移第 7 页 (exactly)", "Always sign off with ~K", "The pages so far are migrated."):
        assert request.count(kept) == 1
    assert "Remark 0:" not in request
    assert {used["purpose"] for used in run.of("model_used")} == {"summary"}


def test_between_compactions_each_request_is_the_last_plus_a_tail(desk, small):
    run = desk.run(*chatter(60), {"text": "Done"})
    sent = [request["messages"] for request in steps(desk.model)]
    breaks = sum(new[: len(old)] != old for old, new in itertools.pairwise(sent))
    assert breaks == len(run.of("compacted")) > 0


def test_a_restart_rebuilds_the_very_same_request(desk, small):
    run = desk.run(*reads(desk, 8), *chatter(40), {"text": "Done"})
    before = steps(desk.model)[-1]["messages"]
    desk.run({"text": "Yes"}, prompt="More?", conversation=run.conversation)
    assert steps(desk.model)[-1]["messages"][: len(before)] == before


def test_an_overflow_teaches_the_window(desk, wire):
    desk.model.window = 8000
    run = desk.run(*reads(desk, 30), {"text": "Done"})
    reasons = [event["reason"] for event in run.of("compaction_started")]
    assert (run.status, reasons[0], set(reasons[1:])) == ("done", "overflow", {"size"})
    assert run.of("assistant_message")[-1]["window"] == 8000


def test_an_overflow_that_names_no_limit_is_mended_too(desk):
    run = desk.run(*reads(desk, 4), OVERFLOW, {"text": "Done"})
    refused, mended = (len(json.dumps(request)) for request in steps(desk.model)[-2:])
    assert (run.status, mended < refused) == ("done", True)


def test_overflows_that_nothing_mends_end_the_run(desk):
    assert desk.run(*reads(desk, 4), *[OVERFLOW] * 9).status == "failed"
    assert desk.model.script


def test_outputs_larger_than_the_window_are_shortened(desk, small, wire):
    calls = [reply["calls"][0] for reply in reads(desk, 5, words=4000)]
    run = desk.run({"calls": [*calls, call("glob", pattern="3*")]}, {"text": "Done"})
    assert run.status == "done"
    assert all(f"page{n}" in last(desk.model) for n in range(5))


def test_a_message_larger_than_the_window_fails_and_does_not_brick_the_conversation(desk, small):
    run = desk.run(prompt="word " * 20_000)
    assert "does not fit" in run.problem
    assert desk.run({"text": "Fine"}, prompt="Never mind", conversation=run.conversation).status == "done"


def test_a_window_too_small_for_the_tools_is_explained(desk, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "2048")
    assert "2,048 tokens) leaves no room" in desk.run().problem


def test_compact_on_request_keeps_its_focus_and_asks_for_no_reply(desk, wire):
    first = desk.run(*reads(desk, 6), {"text": "Done"}, prompt=GOAL)
    asked = len(steps(desk.model))
    run = desk.run(prompt="/compact the totals", conversation=first.conversation)
    (compacted,) = run.of("compacted")
    assert (run.status, len(steps(desk.model)), run.of("user_message")) == ("done", asked, [])
    assert compacted["tokens_after"] < compacted["tokens_before"] * 0.7
    assert "the totals" in json.dumps(desk.model.requests[-1])
    assert desk.run({"text": "Ok"}, conversation=first.conversation).status == "done"
    assert GOAL in last(desk.model)


def test_a_failed_summary_loses_nothing_and_resume_goes_on(desk, small):
    desk.model.asides = [{"status": 402}]
    run = desk.run(*chatter(40), {"text": "Done"})
    assert (run.status, run.of("compacted")) == ("failed", [])
    assert desk.resume(run).status == "done"


def test_a_summary_that_is_always_refused_does_not_block_the_conversation(desk, small):
    desk.model.asides = lambda body: {"status": 400, "body": {"error": {"message": "content_filter"}}}
    run = desk.run(*chatter(60), {"text": "Done"}, prompt=GOAL)
    assert (run.status, len(run.of("notice")), GOAL in last(desk.model)) == ("done", 1, True)


def test_a_call_larger_than_the_window_is_summarised(desk, small, wire):
    run = desk.run(
        step("write_file", path="big.txt", content="word " * 15_000), {"text": "Done"}, prompt=GOAL
    )
    assert (run.status, run.outcomes, GOAL in last(desk.model)) == ("done", ["ok"], True)


def test_an_overflow_with_nothing_to_drop_is_tried_again(desk):
    assert desk.run(step("glob", pattern="*"), OVERFLOW, {"text": "Done"}).status == "done"


def test_a_long_history_moves_to_a_small_model_in_parts(desk, model, monkeypatch):
    first = desk.run(*chatter(150), {"text": "Done"}, prompt=GOAL)
    model.window = 8000
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "8000")
    run = desk.run({"text": "Ok"}, conversation=first.conversation, model="via-anthropic/mock")
    summarised = json.dumps([request for request in model.requests if not request.get("tools")])
    assert (run.status, len(run.of("compacted")), len(run.of("model_used")) > 2) == ("done", 1, True)
    assert all(f"Remark {n}:" in summarised + last(model) for n in range(150))


def test_old_images_are_dropped(desk, small):
    desk.model.window = None
    (desk.work / "a.png").write_bytes(picture())
    run = desk.run(*[step("read_file", path="a.png")] * 4, {"text": "Done"})
    assert run.of("compacted")
    assert 0 < last(desk.model).count("data:image/png") < 4


def test_the_estimate_follows_the_providers_count(desk, small):
    desk.model.tokens = lambda raw: len(raw) // 2
    run = desk.run(*reads(desk, 15, words=200), {"text": "Done"})
    assert (run.status, {event["reason"] for event in run.of("compaction_started")}) == ("done", {"size"})


def test_a_count_far_above_the_estimate_is_believed(desk, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "64000")
    *early, late = reads(desk, 4)
    run = desk.run(*early, late | {"prompt_tokens": 60_000}, {"text": "Done"})
    (compacted,) = run.of("compacted")
    assert (run.status, compacted["tokens_before"] > 60_000, "end0" in last(desk.model)) == (
        "done",
        True,
        False,
    )


def test_chinese_counts_about_a_token_a_character_even_with_no_report(desk, monkeypatch):
    assert 900 <= tokens.of_text("春眠不觉晓处处闻啼鸟" * 100) <= 1100
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", "8000")
    (desk.work / "诗.txt").write_text("春眠不觉晓处处闻啼鸟\n" * 120)
    desk.run(*[step("read_file", path="诗.txt")] * 12, {"text": "Done"})
    assert max(raw.decode().count("春") * 10 for raw in desk.model.raw) < 5000


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_work_commands_and_formats_stays_valid(desk, small, seed):
    chance, conversation = random.Random(seed), None
    big = [reply["calls"][0] for reply in reads(desk, 3, words=chance.choice([100, 900, 3000]))]
    for number in range(14):
        work = [
            {"calls": chance.choices(big, k=chance.randint(1, 3)), "thinking": "hm " * chance.randint(0, 40)}
            for _ in range(chance.randint(0, 4))
        ]
        ending = chance.choice(
            [{"text": "Done"}, {"status": 400}, {"text": "Half", "finish": "content_filter"}]
        )
        prompt = chance.choice(["/compact", f"Rule {number}. " + "详细 " * chance.randint(1, 300)])
        desk.model.script = []
        wire = chance.choice(["chat", "responses", "anthropic"])
        run = desk.run(*work, ending, prompt=prompt, conversation=conversation, model=f"via-{wire}/mock")
        conversation = run.conversation
        assert run.status == "done" or "status" in ending or "finish" in ending, run.problem
    assert desk.log(conversation).of("compacted")
