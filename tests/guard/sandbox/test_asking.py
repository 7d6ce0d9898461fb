"""The sandbox as the model and the user meet it."""

import asyncio
import re
import shutil
import socket
import sys
import time
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from support.mock_model import step
from support.programs import eventually, need

pytestmark = pytest.mark.usefixtures("bubblewrap")

DONE = {"text": "Done"}
ECHO = """from websockets.sync.server import serve
serve(lambda peer: peer.send(peer.recv() * 2), "localhost", 8123).serve_forever()"""


def asked(run):
    return [(e["kind"], e["target"]) for item in run[-1]["request"]["items"] for e in item["effects"]]


def test_confined_work_proceeds_without_asking(desk):
    run = desk.run(step("python", code="open('made', 'w')"), DONE)
    assert (run.outcomes, run.results[0]["previews"][0]["confined"]) == (["ok"], True)
    assert (desk.work / "made").exists()


@pytest.mark.parametrize(("name", "target"), [("new.txt", ""), ("new folder/", "a.txt")])
def test_the_model_can_ask_for_exactly_the_path_that_was_blocked(desk, tmp_path, name, target):
    command = f"echo hi >'{tmp_path}/{name}{target}'"
    assert "[Sandbox: " in desk.call("shell", command=command)["text"]
    run = desk.run(step("shell", command=command, write=[f"{tmp_path}/{name}"]), DONE)
    assert asked(run) == [("write", str(tmp_path / name))]
    assert desk.answer(run).outcomes == ["ok"]
    assert (tmp_path / name / target).read_text() == "hi\n"


def test_one_unconfined_run_asks(desk, tmp_path):
    run = desk.run(step("shell", command=f"touch {tmp_path}/made", unconfined=True), DONE)
    assert [kind for kind, _ in asked(run)] == ["unconfined"]
    assert desk.answer(run).results[0]["previews"][0]["confined"] is False
    assert (tmp_path / "made").exists()


def test_hosts_are_judged_by_their_names(desk):
    hosts = ["https://Files.Example.TEST./x", "host.deskhand.internal:81", "127.0.0.1:82"]
    assert asked(desk.run(step("shell", command="true", hosts=hosts))) == [
        ("connect", "files.example.test"),
        ("connect_private", "localhost:81"),
        ("connect_private", "localhost:82"),
    ]
    assert "give its port" in desk.call("shell", command="true", hosts=["localhost"])["text"]
    assert "not a host" in desk.call("shell", command="true", hosts=["*.example.test"])["text"]


def test_a_command_waits_for_its_host_without_timing_out(desk):
    need(shutil.which("curl"), "curl")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        run = desk.run(step("shell", command=f"curl -s host.deskhand.internal:{port}", timeout=1.5), DONE)
        assert asked(run) == [("connect_private", f"localhost:{port}")]
        time.sleep(1.6)
        handle = desk.local.answer(run[-1]["id"], {"accept": True}, proceed=True)

        async def serve():
            peer, _ = await asyncio.to_thread(listener.accept)
            with peer:
                await asyncio.to_thread(peer.recv, 4096)
                peer.sendall(b"HTTP/1.0 200 OK\r\n\r\nhello")

        desk.local.wait(serve())
        assert desk.follow(handle).results[0]["text"] == "hello"


def test_a_jobs_server_is_listed_and_takes_websockets(server, model):
    (server.work / "echo.py").write_text(ECHO)
    model.script += [step("shell", command=f"{sys.executable} echo.py", background=True), DONE]
    conversation = server.start()
    job = re.search(r"job-\w+", server.wait_for(conversation, "done").results[0]["text"])[0]
    (listed,) = eventually(lambda: server.http.get(f"/api/conversations/{conversation}/servers").json())
    with (
        socket.create_connection(("127.0.0.1", urlsplit(listed["url"]).port)) as door,
        connect(listed["url"].replace("http", "ws"), sock=door) as peer,
    ):
        peer.send("好")
        assert peer.recv() == "好好"
    model.script += [step("job_output", job=job), DONE]
    server.start(conversation=conversation)
    eventually(lambda: len(server.events(conversation).results) == 2)
    assert listed["url"] in server.events(conversation).results[1]["text"]
    assert server.http.post("/api/sandbox/test").json() == server.http.get("/api/sandbox").json()


def test_a_repository_that_the_user_approved_is_not_blamed_on_a_running_job(desk):
    started = desk.call("shell", command="sleep 60", background=True)
    job, here = re.search(r"job-\w+", started["text"])[0], started["conversation"]
    run = desk.run(
        step("shell", command="mkdir .git", unconfined=True), DONE, conversation=here, mode="execute"
    )
    assert desk.answer(run).outcomes == ["ok"]
    assert "start it again" in desk.call("job_output", job=job, wait=30, conversation=here)["text"]
    assert [path.name for path in desk.work.iterdir()] == [".git"]
