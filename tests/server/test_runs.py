import random

import pytest

from support.mock_model import step
from support.programs import lines


def test_a_run_is_started_listed_and_paged_over_http(server, model):
    model.script += [step("write_file", path="a.txt", content="a")]
    conversation = server.http.post("/api/runs", json={"prompt": "Write  a\nfile"}).json()["conversation"]
    events = server.wait_for(conversation, "done")
    (listed,) = server.http.get("/api/conversations").json()
    assert listed["title"] == "Write a file"
    assert events.outcomes == ["ok"]
    assert server.http.get(f"/api/conversations/{conversation}/events?after=2&limit=3").json() == events[2:5]


def test_bad_requests_get_a_problem_in_both_languages(server):
    answers = [
        server.http.post("/api/runs", json={"prompt": "x", "mode": "wild"}),
        server.http.post("/api/runs", content=b"{", headers={"Content-Type": "application/json"}),
        server.http.post("/api/runs", json={"prompt": "x", "workspace": "/no/such\0folder"}),
        server.http.get("/api/conversations/nothing/events", headers={"Accept": "text/event-stream"}),
        server.http.post("/api/requests/nothing/answer", json={"accept": True}),
        server.http.get("/api/nothing"),
    ]
    assert [answer.status_code for answer in answers] == [422, 422, 400, 404, 409, 404]
    assert all(set(answer.json()["problem"]) == {"en", "zh"} for answer in answers)


def test_server_sent_events_resume_from_the_last_id(server, model):
    model.script += [{"text": "A streamed answer, piece by piece", "pace": 0.05}]
    path = f"/api/conversations/{server.start()}/events"
    data = []
    with server.http.stream(
        "GET", path, headers={"Accept": "text/event-stream", "Last-Event-ID": "3"}
    ) as stream:
        for line in stream.iter_lines():
            data += [line.removeprefix("data: ")] if line.startswith("data: ") else []
            if "run_ended" in line:
                break
    frames = lines("\n".join(data))
    assert [frame for frame in frames if "number" in frame] == server.http.get(path).json()[3:]


def test_the_socket_sends_answers_steers_and_stops(server, model):
    model.script += [step("shell", command="echo hi", unconfined=True), {"text": "Thinking on", "hang": True}]
    socket = server.socket()
    socket.send("send", id=1, prompt="Go", workspace=str(server.work))
    conversation = socket.until("reply")[-1]["run"]["conversation"]
    socket.send("subscribe", conversation=conversation)
    request = socket.until("request_opened")[-1]["id"]

    other = server.socket()
    socket.send("answer", request=request, answer={"accept": True})
    socket.until(lambda frame: frame.get("stream") == "text")
    other.send("answer", id=7, request=request, answer={"accept": False})
    assert "not waiting" in other.until("reply")[-1]["problem"]["en"]

    socket.send("steer", conversation=conversation, text="Not lost")
    socket.send("stop", conversation=conversation)
    frames = socket.until("run_ended")
    assert (frames.status, frames.of("user_message")[0]["text"]) == ("stopped", "Not lost")
    other.until(lambda frame: frame.get("summary", {}).get("status") == "stopped")


def test_a_bad_frame_gets_a_reply_and_the_socket_lives_on(server):
    socket = server.socket()
    socket.connection.send("not json")
    socket.send("dance", id=2)
    socket.send("subscribe", id=3, conversation="nothing")
    replies = socket.until(lambda frame: frame["id"] == 3)
    assert [(reply["id"], bool(reply["problem"])) for reply in replies] == [(0, True), (2, True), (3, True)]


@pytest.mark.parametrize("seed", [1, 2])
def test_reconnecting_at_random_loses_and_repeats_nothing(server, model, seed):
    texts = [" ".join(f"{reply}.{word}" for word in range(60)) for reply in range(12)]
    model.script += [{"text": text, **step("glob", pattern="*"), "pace": 0.003} for text in texts]
    conversation, chance = server.start(), random.Random(seed)
    events = []
    while not events or events[-1]["type"] != "run_ended":
        socket, streamed = server.socket(), ""
        socket.send("subscribe", conversation=conversation, after=len(events))
        for _ in range(chance.randint(2, 15)):
            frame = socket.until(lambda frame: "conversation" in frame)[-1]
            if frame["type"] == "delta":
                streamed = frame["text"] if frame["replace"] else streamed + frame["text"]
                continue
            events.append(frame)
            if frame["type"] == "assistant_message":
                assert streamed in ("", frame["text"])
                streamed = ""
            if frame["type"] == "run_ended":
                break
        socket.connection.close_socket()
    assert events == server.events(conversation)


def test_a_client_that_stops_reading_holds_up_nobody_and_catches_up(server, model):
    (server.work / "a.txt").write_text("x" * 25_000)
    model.script += [
        step("ask_user", question="Go?"),
        {"calls": step("read_file", path="a.txt")["calls"] * 400},
    ]
    conversation, socket = server.start(), server.socket()
    socket.send("subscribe", conversation=conversation)
    frames = socket.until("request_opened")
    server.http.post(f"/api/requests/{frames[-1]['id']}/answer", json={"accept": True, "text": "Yes"})
    events = server.wait_for(conversation, "done")
    assert [frame for frame in frames + socket.until("run_ended") if "number" in frame] == events


def test_folders_can_be_browsed(server):
    for name in ("b", "A", ".hidden"):
        (server.work / name).mkdir()
    (server.work / "file").touch()
    folder = server.http.get("/api/folders", params={"path": str(server.work)}).json()
    assert (folder["folders"], folder["parent"]) == (["A", "b"], str(server.work.parent))
