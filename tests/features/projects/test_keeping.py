"""Renaming, archiving and deleting conversations."""

import base64
import os
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step
from support.programs import eventually, is_running, pids_in, posix_only

SECRET = "hunter2-密码"


def holders(home):
    return [p.name for p in home.path.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]


def test_a_chosen_title_outlasts_editing_and_deleting_the_first_message(desk, api, model):
    route = "/conversations/" + desk.run({"text": "Hi"}, prompt="Tpyo").conversation
    assert api("PATCH", route, title="  My\nname ")["title"] == "My name"
    model.script += [{"text": "Hi"}]
    retried = desk.follow(api("POST", f"{route}/retry", text="Typo"))
    api("DELETE", f"{route}/messages/{retried.of('user_message')[0]['number']}")
    assert api("GET", route)["title"] == "My name"
    with pytest.raises(Problem, match="empty"):
        api("PATCH", route, title=" ")


def test_a_title_that_was_being_written_does_not_replace_a_chosen_one(server, model):
    def answer(body):
        server.http.patch(f"/api/conversations/{id}", json={"title": "Mine"})
        return {"text": "The model's"}

    model.asides, model.script = answer, [{"text": "Hi", "delay": 0.2}]
    id = server.start(prompt="Tell me about rivers, and about lakes too. " * 5)
    eventually(lambda: any(event["type"] == "model_used" for event in server.events(id)))
    server.http.post(f"/api/conversations/{id}/stop")
    assert [event["title"] for event in server.events(id) if event["type"] == "titled"] == ["Mine"]


def test_writing_in_an_archived_conversation_brings_it_back(desk, api):
    id = desk.run({"text": "Hi"}).conversation
    api("PATCH", f"/conversations/{id}", pinned=True)
    assert api("PATCH", f"/conversations/{id}", archived=True)["archived"]
    desk.run({"text": "Hi"}, conversation=id)
    found = api("GET", f"/conversations/{id}")
    assert (found["archived"], found["pinned"]) == (False, True)


def test_a_deleted_conversation_leaves_only_the_users_files_and_its_usage(desk, api, write, home, work):
    other = desk.run({"text": "Other"}).conversation
    (work / "a.txt").write_text(SECRET)
    upload = {"name": "key.txt", "data": base64.b64encode(SECRET.encode()).decode()}
    script = (
        step("read_file", path="a.txt"),
        step("write_file", path="a.txt", content="New"),
        {"text": SECRET},
    )
    id = desk.run(*script, prompt=SECRET, attachments=[upload]).conversation
    api("POST", "/grants", kind="connect", target="example.test", scope="conversation", conversation=id)
    assert desk.run(step("ask_user", question=SECRET), conversation=id).status == "waiting"
    api("POST", f"/conversations/{id}/messages", text=SECRET)
    used = api("GET", "/usage")["total"]
    assert len(holders(home)) > 2

    api("DELETE", f"/conversations/{id}")
    assert holders(home) == []
    assert [each["id"] for each in api("GET", "/conversations")] == [other]
    assert api("GET", "/requests") == api("GET", "/grants") == []
    assert api("GET", "/usage")["total"] == used
    assert (work / "a.txt").read_text() == "New"
    with pytest.raises(Problem, match="no conversation"):
        api("DELETE", f"/conversations/{id}")


def test_a_fork_can_still_undo_what_its_deleted_original_did(api, write):
    id = write("a.txt", "A")
    fork = api("POST", f"/conversations/{id}/fork")
    api("DELETE", f"/conversations/{id}")
    assert os.listdir(fork["workspace"]) == ["a.txt"]
    api("POST", f"/conversations/{fork['id']}/undo")
    assert os.listdir(fork["workspace"]) == []
    api("DELETE", f"/conversations/{fork['id']}")
    assert not Path(fork["workspace"]).exists()


@posix_only
def test_deleting_ends_its_run_and_jobs_and_tells_sockets_without_closing_them(server, cli, model, work):
    cli("trust")
    model.script += [step("shell", command="echo $$ > pid; sleep 600", background=True), {"hang": True}]
    id = server.start()
    socket = server.socket()
    socket.send("subscribe", conversation=id)
    socket.until("tool_finished")
    [job] = pids_in(work / "pid")
    assert server.http.delete(f"/api/conversations/{id}").status_code == 204
    socket.until("conversation_removed")
    socket.send("unsubscribe", conversation=id, id=7)
    socket.until(lambda frame: frame.get("id") == 7)
    assert not is_running(job)
