from deskhand.server.tail import RECENT_EVENTS
from support.desk import Transcript
from support.mock_model import call, step
from support.programs import eventually

READS = RECENT_EVENTS * 2


def many_reads(server):
    (server.work / "a.txt").write_text("a")
    return [{"calls": [call("read_file", path="a.txt")] * 8}] * (READS // 8)


def tail_of(server, conversation):
    tail = server.http.get(f"/api/conversations/{conversation}/tail").json()
    return tail | {"events": Transcript(tail["events"]), "latest": Transcript(tail["latest"])}


def test_a_short_conversation_comes_whole_and_without_what_was_rewound(server, model):
    model.script += [{"text": "One"}, {"text": "Two"}]
    conversation = server.start()
    first = server.wait_for(conversation, "done")
    assert tail_of(server, conversation) == {"last": len(first), "whole": True, "events": first, "latest": []}

    server.wait_for(server.start(conversation=conversation, prompt="Again"), "done")
    server.http.post(f"/api/conversations/{conversation}/rewind", json={}).raise_for_status()
    log, tail = server.events(conversation), tail_of(server, conversation)
    assert (tail["whole"], tail["last"], tail["events"]) == (True, len(log), [*first, log[-1]])
    assert server.http.get("/api/conversations/nothing/tail").status_code == 404


def test_long_runs_keep_their_messages_answers_and_counts_of_steps(server, model):
    todo = step("todo", items=[{"text": "Read", "status": "active"}])
    model.script += [todo, *many_reads(server), {"text": "One"}, *many_reads(server), {"text": "Two"}]
    conversation = server.start(max_steps=1000)
    server.wait_for(conversation, "done")
    log = server.wait_for(server.start(conversation=conversation, prompt="Again", max_steps=1000), "done")
    tail = tail_of(server, conversation)
    events = tail["events"]
    assert not tail["whole"]
    assert len(events) < RECENT_EVENTS + 30
    assert all(event == log[event["number"] - 1] for event in events if event["type"] != "omitted")
    assert [event["text"] for event in events if event.get("text") in ("Do it", "One", "Again", "Two")] == [
        *("Do it", "One", "Again", "Two")
    ]
    assert [gap["steps"] for gap in events.of("omitted")] == [READS + 1, READS - len(events.results)]
    calls = {call["id"] for reply in events.of("assistant_message") for call in reply["calls"]}
    assert calls == {result["call"] for result in events.results}
    assert tail["latest"].of("todo_list") == log.of("todo_list")


def test_messages_that_still_wait_come_along_however_long_ago_they_were_queued(server, model):
    model.script += [
        step("ask_user", question="Go on?"),
        *many_reads(server),
        step("ask_user", question="More?"),
    ]
    conversation = server.start(max_steps=1000)
    request = server.wait_for(conversation, "waiting")[-1]
    socket = server.socket()
    for text, later in (("Now", False), ("Later", True), ("Never", True)):
        socket.send("steer", conversation=conversation, text=text, later=later)
        socket.until("reply")
    never = server.events(conversation).of("message_queued")[-1]["number"]
    server.http.delete(f"/api/conversations/{conversation}/queue/{never}").raise_for_status()
    server.http.post(f"/api/requests/{request['id']}/answer", json={"accept": True, "text": "Yes"})
    eventually(lambda: len(server.events(conversation).of("request_opened")) == 2)
    events = tail_of(server, conversation)["events"]
    assert [queued["text"] for queued in events.of("message_queued")] == ["Later"]
    assert [opened["request"]["question"] for opened in events.of("request_opened")] == ["More?"]
