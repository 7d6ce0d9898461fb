"""Rewinding, retrying and clearing, with and without the files."""

import base64
import random

import pytest

from deskhand.base.problems import Conflict, Problem
from support.mock_model import step


def write(path, content):
    return step("write_file", path=path, content=content)


def test_a_rewind_takes_back_a_message_and_all_after_it(past, wire):
    for word in ("apple", "birch", "cedar"):
        past.say(f"Ask {word}", {"text": f"Answer {word}", "thinking": "Hm"})
    assert past.call("GET", f"/rewind?message={past.number('Ask birch')}")["later_messages"] == 1
    assert past.post("rewind", message=past.number("Answer birch"))["text"] == "Ask birch"
    told = past.told()
    assert ("Answer apple" in told, "birch" in told, "cedar" in told) == (True, False, False)


def test_without_files_the_model_hears_of_the_changes_and_they_stay_undoable(past):
    past.say("Hello")
    past.write("Write", a="one")
    past.post("rewind")
    assert past.files() == {"a": "one"}
    assert "still there. a" in past.told()
    past.post("undo")
    assert past.files() == {}


def test_with_files_every_later_run_is_undone_and_no_earlier_one(past):
    past.write("First", a="1")
    past.write("Second", a="2", **{"new/b": "1"})
    past.write("Third", a="3", **{"new/c": "1"})
    preview = past.call("GET", f"/rewind?message={past.number('Second')}")["changes"]["files"]
    assert {(f["shown"], f["kind"], f["state"]) for f in preview if not f["folder"]} == {
        ("a", "modified", "applied"),
        ("new/b", "created", "applied"),
        ("new/c", "created", "applied"),
    }
    assert past.files() == {"a": "3"}
    assert past.post("rewind", message=past.number("Second"), files=True)["files"]["conflicts"] == []
    assert past.files() == {"a": "1"}
    assert not (past.desk.work / "new").exists()
    assert "still there" not in past.told()


def test_a_file_that_the_user_changed_since_is_left_alone_and_reported_once(past, work):
    (work / "a").write_text("0")
    past.say("Read", step("read_file", path="a"), {"text": "Read it"})
    past.write("First", a="1", b="1")
    past.write("Second", a="2")
    (work / "a").write_text("mine")
    [conflict] = past.post("rewind", message=past.number("First"), files=True)["files"]["conflicts"]
    assert conflict["path"] == str(work / "a")
    assert past.files() == {"a": "mine", "a (before the run)": "0"}
    assert "still there. a" in past.told()


def test_rewinding_to_a_steering_message_undoes_only_the_steps_after_it(past):
    past.steer("Write", "Change it", [write("a", "1")], [write("a", "2"), write("b", "1")])
    past.post("rewind", message=past.number("Change it"), files=True)
    assert past.files() == {"a": "1"}
    told = past.told()
    assert ("Go on?" in told, "Change it" in told) == (True, False)
    assert past.post("undo")["conflicts"] == []
    assert past.files() == {}


def test_the_model_still_hears_of_an_undo_that_the_rewind_passes_over(past):
    past.write("Write", a="1")
    past.say("Chat")
    past.post("undo")
    past.post("rewind")
    assert "undone or redone changes to: a" in past.told()


@pytest.mark.parametrize("seed", range(4))
def test_files_return_to_how_they_were_at_the_message_after_any_rewinds_and_undos(past, seed):
    choose, points = random.Random(seed), []
    for turn in range(12):
        if points and choose.random() < 0.4:
            del points[choose.randrange(len(points)) + 1 :]
            prompt, expected = points.pop()
            with_files = choose.random() < 0.7
            result = past.post("rewind", message=past.number(prompt), files=with_files)
            if with_files:
                assert (past.files(), result["files"]["conflicts"]) == (expected, [])
            continue
        points.append((f"Turn {turn}", past.files()))
        names = choose.sample("abc", choose.randint(1, 2))
        reads = [step("read_file", path=name) for name in names]
        past.say(f"Turn {turn}", *reads, *(write(name, f"{turn}") for name in names), {"text": "Written"})
        if choose.random() < 0.2:
            past.post("undo")


def test_a_retry_sends_the_message_again_with_its_attachment_mode_and_limits(past):
    upload = {"name": "notes.txt", "data": base64.b64encode(b"attached words").decode()}
    past.say("Look", {"text": "Poor answer"}, attachments=[upload], mode="plan", budget={"tokens": 90_000})
    again = past.retry({"text": "Better answer"})
    [started], [message] = again.of("run_started"), again.of("user_message")
    assert (started["mode"], started["budget"]["tokens"], message["text"]) == ("plan", 90_000, "Look")
    file = f"/conversations/{past.id}/files/{message['attachments'][0]['file']}"
    assert past.desk.local.fetch("GET", file) == b"attached words"
    assert b"Poor answer" not in past.desk.model.raw[-1]


def test_an_edit_replaces_the_message_and_the_title_made_from_it(past):
    past.write("Tpyo", a="1")
    assert past.retry(text="Typo", files=True).status == "done"
    assert b"Tpyo" not in past.desk.model.raw[-1]
    assert (past.files(), past.call("GET", "")["title"]) == ({}, "Typo")


def test_retrying_a_goal_sets_it_again(past, model):
    model.asides = lambda _: {"text": '{"answer": true, "confidence": 1, "reason": "Seen"}'}
    past.say("/goal All is tidy")
    assert past.retry().of("goal")[0]["text"] == "All is tidy"
    assert past.post("rewind")["text"] == "/goal All is tidy"


@pytest.mark.parametrize("fault", [{"text": " "}, {"model": "nowhere/none"}, {"message": 1}])
def test_a_refused_retry_changes_nothing(past, fault):
    past.write("Write", a="1")
    before = past.log
    with pytest.raises(Problem):
        past.post("retry", files=True, **fault)
    assert (past.log, past.files()) == (before, {"a": "1"})


def test_a_run_that_waits_is_closed_and_what_was_queued_for_it_is_dropped(past):
    past.say("Ask me", step("ask_user", question="Which?"))
    past.post("messages", text="Afterwards", later=True)
    again = past.retry({"text": "No question"})
    assert (again.status, again[-1]["followed"], past.desk.local.pending()) == ("done", False, [])
    past.say("Ask again", step("ask_user", question="Which?"))
    past.post("rewind")
    assert past.desk.local.pending() == []


def test_the_past_cannot_change_under_a_run_at_work(past):
    past.say("Go", {"text": "Endless", "hang": True}, until=lambda frame: frame["type"] == "delta")
    for change in (lambda: past.post("rewind"), lambda: past.post("clear"), lambda: past.delete("Go")):
        with pytest.raises(Conflict, match="still working"):
            change()


def test_after_clearing_the_model_is_sent_what_a_new_conversation_sends(past, desk):
    past.write("Write", a="1")
    past.post("clear")
    with pytest.raises(Problem, match="no message of yours"):
        past.post("retry")
    past.told()
    desk.run(prompt="Anything else?")
    cleared, new = desk.model.requests[-2:]
    assert (cleared["messages"], cleared["tools"], past.files()) == (
        new["messages"],
        new["tools"],
        {"a": "1"},
    )
