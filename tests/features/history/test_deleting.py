"""A deleted message is gone from the disk, and the conversation goes on without it."""

import base64

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.programs import posix_only

SECRET = "hunter2-密码"


def holders(home):
    return [p.name for p in home.path.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]


def test_a_message_goes_with_its_attachment_title_summary_and_retried_copies(past, home, model):
    message = f"My password is {SECRET}. " + "And more. " * 2000
    upload = {"name": "key.txt", "data": base64.b64encode(SECRET.encode()).decode()}
    past.say(message, {"text": "Noted"}, attachments=[upload])
    past.retry({"text": "Noted again"})
    past.say("Second", {"text": "Fine"})
    model.asides += [{"text": f"The password is {SECRET}"}]
    assert SECRET in past.say("/compact").of("compacted")[0]["summary"]
    count = len(past.log)
    assert holders(home)

    past.delete(message)
    assert holders(home) == []
    assert [event["number"] for event in past.log[:count]] == list(range(1, count + 1))
    assert past.call("GET", "")["title"] == "Second"
    told = past.told()
    assert ("hunter2" in told, "Noted again" in told) == (False, True)


def test_a_steering_message_goes_with_its_place_in_the_queue(past, home):
    past.steer("Work", SECRET, [], [{"text": "Heard"}])
    past.delete(SECRET)
    assert holders(home) == []
    assert past.call("GET", "")["status"] == "done"
    assert "Heard" in past.told()


def test_a_goal_goes_with_the_message_that_set_it(past, home, model):
    verdicts = (f'{{"answer": {met}, "confidence": 1, "reason": "Of {SECRET}"}}' for met in ("false", "true"))
    model.asides += [{"text": verdict} for verdict in verdicts]
    assert past.say(f"/goal {SECRET}").of("nudge")
    past.delete(SECRET)
    assert holders(home) == []


@posix_only
def test_a_reply_goes_with_its_calls_and_outputs_and_its_changes_stay_undoable(past, home, work):
    (work.parent / "long").write_text(f"{SECRET}\n" * 9000)
    past.desk.trust()
    calls = [
        {"name": "shell", "arguments": {"command": "cat ../long; echo 1 > made"}},
        {"name": "todo", "arguments": {"items": [SECRET]}},
        {"name": "ask_user", "arguments": {"question": SECRET}},
    ]
    waiting = past.say("Work", {"text": "Calling", "thinking": SECRET, "calls": calls}, {"text": "Over"})
    past.desk.answer(waiting, text=SECRET)
    assert any(name.startswith("output-") for name in holders(home))

    past.delete("Calling")
    assert holders(home) == []
    assert past.log.of("receipt")[0]["commands"] == []
    assert "Over" in past.told()
    past.post("undo")
    assert past.files() == {}


def test_a_reply_goes_with_the_attempt_that_was_cut_short(past, home):
    past.say("Ask", {"text": SECRET, "cut": True}, {"text": f"{SECRET}!"})
    past.delete(f"{SECRET}!")
    assert holders(home) == []


def test_a_rewound_message_can_be_deleted_and_nothing_but_a_message_can(past, home):
    past.say(SECRET, step("todo", items=["a"]), {"text": "Fine"})
    number = past.number(SECRET)
    past.post("clear")
    past.delete(SECRET)
    assert holders(home) == []
    for other in (number, 1, 0, -1, 10**30):
        with pytest.raises(Problem, match="has no message"):
            past.call("DELETE", f"/messages/{other}")
