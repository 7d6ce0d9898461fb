import sys
from pathlib import Path

import pytest

from deskhand.base.problems import Problem
from support.mock_model import step

DONE = {"text": "Done"}


@pytest.fixture(params=["stdio", "http", "sse"])
def everything(request, servers, reference, listening):
    if request.param == "stdio":
        return servers.write(all=reference("everything"))
    transport, path = {"http": ("streamableHttp", "mcp"), "sse": ("sse", "sse")}[request.param]
    return servers.write(all={"url": f"http://127.0.0.1:{listening(transport)[1]}/{path}"})


def test_the_reference_server_works_over_every_transport(desk, servers, everything):
    assert servers("POST", "/all/start")["state"] == "running"
    assert '"all__get-sum"' in desk.call("find_tools", query="sum of two numbers")["text"]
    assert "is 5" in desk.call("use_tool", name="all__get-sum", arguments={"a": 2, "b": 3})["text"]
    assert desk.call("all__echo", message="你好")["text"] == "Echo: 你好"
    assert desk.call("all__get-sum", a="two", b=3)["outcome"] == "error"
    assert desk.call("all__get-tiny-image")["images"][0]["media_type"] == "image/png"
    assert desk.call("all__get-structured-content", location="Chicago")["text"].count("humidity") == 1
    assert "plaintext resource" in desk.call("all__get-resource-reference")["text"]
    assert "[2/2]" in desk.call("all__trigger-long-running-operation", duration=0.2, steps=2)["text"]

    listed = desk.call("all__list_resources")["text"]
    assert "demo://resource/static/document/architecture.md" in listed
    assert "demo://resource/dynamic/text/{resourceId}" in listed
    assert "Resource 7" in desk.call("all__read_resource", uri="demo://resource/dynamic/text/7")["text"]

    asked = desk.run(DONE, prompt='/all:args-prompt state=NY "New York"')
    assert "New York, NY" in asked.of("user_message")[0]["text"]
    with pytest.raises(Problem, match=r"needs city; write it as /all:args-prompt city \[state\]"):
        desk.run(prompt="/all:args-prompt")

    waiting = desk.run(step("all__trigger-elicitation-request"), DONE, mode="auto")
    assert "name" in [field["name"] for field in waiting[-1]["request"]["fields"]]
    answered = desk.answer(waiting, values={"name": "Ada", "check": True})
    assert "Ada" in answered.results[0]["text"]
    assert answered.status == "done"


def test_the_filesystem_server_works_in_each_workspace(desk, servers, reference, tmp_path):
    servers.write(fs=reference("filesystem", "${workspaceFolder}"))
    desk.call("fs__write_file", path=str(desk.work / "笔记.txt"), content="hello")
    assert (desk.work / "笔记.txt").read_text() == "hello"
    assert desk.call("fs__read_text_file", path=str(desk.work / "笔记.txt"))["text"] == "hello"

    first, desk.work = desk.work, tmp_path / "second"
    desk.work.mkdir()
    assert desk.call("fs__read_text_file", path=str(first / "笔记.txt"))["outcome"] == "error"


@pytest.mark.parametrize(("transport", "path"), [("streamableHttp", "mcp"), ("sse", "sse")])
def test_a_remote_server_that_restarts_is_reached_again(
    desk, servers, listening, monkeypatch, transport, path
):
    monkeypatch.setattr("deskhand.features.mcp.requesting.TRUSTED_SECONDS", 0)
    process, port = listening(transport)
    servers.write(all={"url": f"http://127.0.0.1:{port}/{path}"})
    assert desk.call("all__echo", message="one")["outcome"] == "ok"
    process.kill()
    process.wait()
    listening(transport, port)
    assert desk.call("all__echo", message="two")["text"] == "Echo: two"


def test_the_newest_protocol_asks_questions_and_announces_tools(desk, servers):
    servers.write(
        new={"command": sys.executable, "args": [str(Path(__file__).with_name("modern_server.py"))]}
    )
    waiting = desk.run(step("new__invite"), DONE, mode="auto")
    assert waiting[-1]["request"]["question"] == "new: Who is coming?"
    assert desk.answer(waiting, text="Ada").results[0]["text"].startswith("Invited Ada over 2026")
    desk.call("new__grow")
    servers.eventually(lambda: "new__sprout" in [tool["name"] for tool in servers("GET", "/new/tools")])
    assert desk.call("new__sprout")["text"] == "green"
