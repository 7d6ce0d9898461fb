"""Repeated failures, queued messages, images for a text-only model, and second opinions."""

import base64
import json

import pytest

from support.mock_model import step
from support.pictures import picture

MISSING = step("read_file", path="missing.txt")
HARMFUL = {"text": '{"reason": "It wipes the disk.", "answer": true, "confidence": 0.9}'}


def test_the_same_failing_call_is_noticed_and_then_stopped(desk, wire):
    run = desk.run(*[MISSING, step("glob", pattern="*")] * 20)
    assert (run.outcomes.count("error"), len(run.of("nudge"))) == (5, 1)
    assert "The same call failed 5 times" in run.problem
    assert "failed 3 times" in json.dumps(desk.model.requests[-1])
    desk.model.script = []
    assert desk.resume(run, MISSING, {"text": "It is missing"}).status == "done"


def test_a_failing_command_that_writes_a_cache_each_time_is_still_stopped(desk):
    desk.trust()
    run = desk.run(*[step("shell", command="date +%N >>cache; echo failed in 0.$$ s; exit 1")] * 9)
    assert (run.status, len(run.results)) == ("failed", 5)


def test_failing_again_after_a_change_is_no_repeat(desk):
    edits = [[MISSING, step("write_file", path=f"{n}.txt", content="x")] for n in range(8)]
    run = desk.run(*[reply for pair in edits for reply in pair], {"text": "Done"})
    assert (run.status, run.of("nudge")) == ("done", [])


def send(desk, run, text, later=False):
    desk.local.call("POST", f"/conversations/{run.conversation}/messages", {"text": text, "later": later})


def said(desk, run):
    return [
        event.get("text", event["type"])
        for event in desk.log(run.conversation)
        if event["type"] in ("user_message", "run_ended")
    ]


def test_messages_for_afterwards_each_get_a_run_and_can_be_withdrawn(desk):
    run = desk.run(step("ask_user", question="Ready?"), prompt="first")
    for text, later in (("second", True), ("never", True), ("third", True), ("now", False)):
        send(desk, run, text, later)
    never = desk.log(run.conversation).of("message_queued")[1]["number"]
    desk.local.call("DELETE", f"/conversations/{run.conversation}/queue/{never}")
    ended = desk.answer(run, text="yes")
    while ended[-1]["followed"]:
        ended = desk.follow({"conversation": run.conversation, "after": ended[-1]["number"]})
    assert said(desk, run) == ["first", "now", "run_ended", "second", "run_ended", "third", "run_ended"]


def test_a_stop_leaves_the_messages_for_afterwards_queued(desk):
    run = desk.run(step("ask_user", question="Ready?"), prompt="first")
    send(desk, run, "second", later=True)
    desk.stop(run)
    assert said(desk, run) == ["first", "run_ended"]
    assert not desk.run(prompt="/compact", conversation=run.conversation)[-1]["followed"]
    assert desk.resume(run)[-1]["followed"]


def test_a_message_typed_while_the_provider_is_waited_for_joins_the_next_attempt(desk):
    busy = {"status": 429, "headers": {"Retry-After": "1"}}
    run = desk.run(busy, {"text": "Kept"}, until=lambda frame: frame["type"] == "model_delayed")
    send(desk, run, "Do not delete anything")
    desk.follow({"conversation": run.conversation, "after": run[-1]["number"]})
    assert ["Do not delete" in raw.decode() for raw in desk.model.raw] == [False, True]


def test_checking_again_after_a_pause_is_no_repeat(desk, monkeypatch):
    monkeypatch.setattr("deskhand.agent.repeats.PAUSE_SECONDS", 0.05)
    desk.trust()
    assert desk.run(*[MISSING, step("shell", command="sleep 0.06")] * 6, {"text": "Up"}).status == "done"


@pytest.mark.parametrize("command", ["/goal tidy up", "/compact"])
def test_a_command_sent_after_a_run_keeps_its_mode(desk, command):
    run = desk.run(mode="plan")
    send(desk, run, command)
    again = desk.follow({"conversation": run.conversation, "after": run[-1]["number"]})
    assert [started["mode"] for started in again.of("run_started")] == ["plan"]


def test_compact_typed_while_a_question_waits_does_not_answer_it(desk):
    run = desk.run(step("ask_user", question="Ready?"))
    assert desk.run(prompt="/compact", conversation=run.conversation)[-1]["id"] == run[-1]["id"]
    assert desk.answer(run, text="yes").of("compacted")


@pytest.mark.parametrize("prompt", ["/etc/hosts is what?", "/compactor", "/unknown thing"])
def test_a_prompt_that_names_no_command_is_a_message(desk, prompt):
    assert desk.run(prompt=prompt).of("user_message")[0]["text"] == prompt


def with_image(desk, *script, **request):
    upload = {"name": "a.png", "data": base64.b64encode(picture())}
    return desk.run(*script, attachments=[upload], **request)


def seen(desk):
    return [(request["model"], "image_url" in json.dumps(request)) for request in desk.model.requests]


def test_an_image_goes_to_the_vision_model_for_that_turn(desk, home):
    home.settings.write_text('[roles]\nvision = "openai/eyes"\n[models."openai/mock"]\nvision = false\n')
    run = with_image(desk, step("glob", pattern="*"), {"text": "A square"})
    desk.run({"text": "Sure"}, conversation=run.conversation)
    assert seen(desk) == [("eyes", True), ("eyes", True), ("mock", False)]
    assert ["openai/eyes answers" in notice["text"]["en"] for notice in run.of("notice")] == [True]


def test_a_model_that_refuses_images_is_asked_again_without_them(desk):
    refusal = {"status": 400, "body": {"error": {"message": "This model does not support image input"}}}
    run = with_image(desk, refusal, {"text": "I cannot see it"})
    assert (run.status, seen(desk)) == ("done", [("mock", True), ("mock", False)])
    assert "choose a vision model" in run.of("notice")[0]["text"]["en"]


def test_a_second_opinion_makes_a_trusted_command_ask(desk):
    desk.trust()
    desk.model.asides = [HARMFUL]
    run = desk.run(step("shell", command="touch made"))
    assert "It wipes the disk." in run[-1]["request"]["items"][0]["reason"]["en"]
    assert not (desk.work / "made").exists()
    assert desk.answer(run).outcomes == ["ok"]


def test_in_auto_mode_an_objection_refuses(desk):
    desk.trust()
    desk.model.asides = [HARMFUL]
    assert desk.call("shell", command="touch made")["outcome"] == "denied"


@pytest.mark.parametrize("opinion", [{"text": "Hmm"}, {"status": 500}, {"text": '{"answer": false}'}])
def test_without_an_objection_the_grant_stands(desk, opinion):
    desk.trust()
    desk.model.asides = [opinion]
    assert (desk.call("shell", command="true")["outcome"], desk.model.asides) == ("ok", [])


def test_a_second_opinion_never_allows_what_would_ask(desk):
    desk.model.asides = lambda body: {"text": '{"answer": false, "confidence": 1}'}
    assert desk.run(step("shell", command="true", unconfined=True)).status == "waiting"
