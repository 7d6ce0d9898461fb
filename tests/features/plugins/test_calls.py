"""What a plugin's frame can and cannot get from the backend."""

import base64
import json
import sqlite3

import pytest

from deskhand.features.plugins.methods import METHODS
from support.mock_model import step
from support.plugins import Frame, Refused
from support.programs import eventually, posix_only

GUARDED = {
    "todo.get": {},
    "todo.watch": {},
    "todo.set": {"items": []},
    "composer.insert": {"text": "Hi"},
    "messages.send": {"text": "Hi"},
    "model.ask": {"prompt": "Hi"},
    "files.list": {},
    "files.read": {"path": "a.txt"},
    "files.summarize": {"path": "a.csv"},
    "files.write": {"path": "a.txt", "content": ""},
    "tools.call": {"name": "glob", "arguments": {"pattern": "*"}},
}
FREE = {"hello", "storage.get", "storage.keys", "storage.set", "events.follow", "cards.show"}


def test_a_plugin_without_permissions_is_refused_every_call_that_needs_one(server, conversation, frame_of):
    frame, guarded = frame_of(), {**GUARDED, "fetch": {"url": server.url}}
    assert {*guarded, *FREE} == set(METHODS)
    for method, arguments in guarded.items():
        with pytest.raises(Refused, match="lacks the permission"):
            frame(method, **arguments)
    for method, why in {"answer": "cannot call", "storage.get": "wrongly", "cards.show": "surfaces"}.items():
        with pytest.raises(Refused, match=why):
            frame(method)
    with pytest.raises(Refused, match="wrongly"):
        frame("storage.keys", session={"plugin": "other"})
    frame.socket.send("live_input", key="1", data=["nonsense"])
    assert frame("hello")["conversation"] == conversation
    assert len(server.events(conversation).of("run_started")) == 1
    assert Frame(server, conversation, surface="card").first["kind"] == "stopped"
    assert Frame(server, "unknown").first["kind"] == "stopped"


def test_storage_is_one_plugins_for_one_conversation_and_goes_with_either(
    server, model, home, conversation, frame_of
):
    model.script.append({"text": "Hello."})
    server.wait_for(second := server.start(), "done")
    mine, theirs, elsewhere = frame_of(), frame_of(id="other"), Frame(server, second)
    mine("storage.set", key="列", value={"a": [1, False]})
    mine("storage.set", key="gone", value=0)
    mine("storage.set", key="gone")
    assert (mine("storage.get", key="列"), mine("storage.keys")) == ({"a": [1, False]}, ["列"])
    assert theirs("storage.keys") == elsewhere("storage.keys") == []
    with pytest.raises(Refused, match="1 MB"):
        mine("storage.set", key="big", value="x" * 1_000_000)
    theirs("storage.set", key="a", value=1)
    elsewhere("storage.set", key="a", value=1)

    def kept():
        with sqlite3.connect(home.database) as database:
            return set(database.execute("SELECT conversation, plugin FROM plugin_storage"))

    server.http.delete("/api/plugins/other").raise_for_status()
    assert kept() == {(conversation, "sample"), (second, "sample")}
    server.http.delete(f"/api/conversations/{conversation}").raise_for_status()
    assert kept() == {(second, "sample")}


def test_the_todo_list_is_shared_with_the_model_both_ways(server, model, conversation, frame_of):
    frame = frame_of("todo.read", "todo.write")
    watching = frame.begin("todo.watch")
    assert frame.result(watching) == []
    frame("todo.set", items=["Sand the door"])
    assert frame.result(watching) == [{"text": "Sand the door", "status": "pending"}]
    frame("todo.set", items=[{"text": "Paint the door", "status": "active"}])
    assert frame.result(watching) == [{"text": "Paint the door", "status": "active"}]
    model.script += [step("todo", items=[{"text": "Paint the door", "status": "done"}]), {"text": "Done"}]
    server.start(conversation=conversation)
    assert frame.result(watching)[0]["status"] == "done"
    server.wait_for(conversation, "done")
    told = json.dumps(model.requests)
    assert ("[active] Paint the door" in told, "Sand the door" in told) == (True, False)
    with pytest.raises(Refused, match="wrongly"):
        frame("todo.set", items=[{"text": "x", "status": "lost"}])


def test_events_need_a_permission_and_never_include_another_plugins_cards(frame_of):
    shower, reader = (
        frame_of(surfaces=["tab", "card"]),
        frame_of("conversation.read", id="reader", surfaces=["tab", "card"]),
    )
    shower("cards.show", data="shower's")
    reader("cards.show", data="reader's")
    assert [event["data"] for event in shower("events.follow", after=0)] == ["shower's"]
    seen = reader("events.follow", after=0)
    assert [event["data"] for event in seen if event["type"] == "plugin_card"] == ["reader's"]
    assert "Hello." in [event.get("text") for event in seen]


@posix_only
def test_only_the_workspaces_ordinary_files_can_be_read(work, tmp_path, home, frame_of):
    (work / "data").mkdir()
    (work / "data/销量.CSV").write_bytes("城市,销量\n北京,三百二十\n上海,四百一十\n".encode("gb18030"))
    (work / "blob.bin").write_bytes(b"\0\1\2")
    (work / ".netrc").write_text("password")
    (tmp_path / "outside.csv").write_text("outside")
    (work / "link.csv").symlink_to(tmp_path / "outside.csv")
    frame = frame_of("files.read", "files.write")
    assert [file["path"] for file in frame("files.list", pattern="*.csv")] == ["data/销量.CSV"]
    assert ".netrc" not in [file["path"] for file in frame("files.list")]
    assert frame("files.read", path="data/销量.CSV").startswith("城市,销量")
    assert base64.b64decode(frame("files.read", path="blob.bin", encoding="base64")) == b"\0\1\2"
    for path in (".netrc", "link.csv", "../outside.csv", str(home.settings), "data", "blob.bin", "no", "a\0"):
        with pytest.raises(Refused, match=r"^(?!Deskhand hit)"):
            frame("files.read", path=path)
    with pytest.raises(Refused, match="outside"):
        frame("files.write", path="link.csv", content="changed")


def test_a_write_has_a_receipt_and_is_undone_and_the_model_is_not_fooled(
    server, model, cli, work, conversation, frame_of
):
    (work / "a.txt").write_text("old")
    model.script += [step("read_file", path="a.txt"), {"text": "Read"}]
    server.start(conversation=conversation)
    server.wait_for(conversation, "done")
    frame = frame_of("files.write")
    calls = [frame.begin("files.write", path="a.txt", content=text) for text in ("new", "newer")]
    assert [frame.result(call)["outcome"] for call in calls] == ["ok", "ok"]
    assert server.events(conversation).of("receipt")[-1]["modified"] == 1
    assert "Wrote a.txt" in cli("show", conversation).stdout
    assert cli("undo", conversation).returncode == 0
    assert (work / "a.txt").read_text() == "new"

    frame("files.write", path="a.txt", content="the plugin's")
    model.script += [step("write_file", path="a.txt", content="blind"), {"text": "Done"}]
    server.start(conversation=conversation)
    events = server.wait_for(conversation, "done")
    assert "changed since you read it" in events.results[-1]["text"]

    assert server.http.get(f"/api/conversations/{conversation}/export").status_code == 200
    last = {"message": events.of("assistant_message")[-1]["number"]}
    fork = server.http.post(f"/api/conversations/{conversation}/fork", json=last).json()["id"]
    model.script.append({"text": "Forked"})
    server.wait_for(server.start(conversation=fork), "done")


def start_in(server, model, mode, origin="app"):
    model.script.append({"text": "Hello."})
    server.wait_for(id := server.start(mode=mode, origin=origin), "done")
    return id


def test_a_tool_call_waits_for_the_user_who_alone_can_answer(server, model, cli, work, frame_of):
    asking = start_in(server, model, "ask")
    frame = frame_of("tool:write_file", "messages.send", within=asking)
    for command, outcome in (("deny", "denied"), ("approve", "ok")):
        call = frame.begin("tools.call", name="write_file", arguments={"path": "a.txt", "content": "new"})
        request = eventually(lambda: server.http.get("/api/requests").json())[0]
        assert request["request"]["items"][0]["by"]["en"] == "Asked for by the plugin sample"
        assert "Asked for by the plugin sample" in cli("show", asking).stdout
        with pytest.raises(Refused, match="waiting for you"):
            Frame(server, asking)("messages.send", text="yes")
        assert not (work / "a.txt").exists()
        cli(command, request["id"])
        assert frame.result(call)["outcome"] == outcome
    assert (work / "a.txt").read_text() == "new"
    with pytest.raises(Refused, match="tool:use_tool"):
        frame("tools.call", name="use_tool", arguments={"name": "shell", "arguments": {"command": "true"}})


def test_a_plugin_keeps_to_plan_mode_and_does_not_inherit_a_scripts_auto(server, model, frame_of):
    planning = frame_of("files.write", within=start_in(server, model, "plan"))
    assert planning("files.write", path="a.txt", content="")["outcome"] == "denied"
    scripted = start_in(server, model, "auto", origin="cli")
    Frame(server, scripted)("files.write", path="a.txt", content="")
    assert server.events(scripted).of("run_started")[-1]["mode"] == "execute"


def test_a_sent_message_names_its_plugin_and_is_never_a_command(server, model, conversation, frame_of):
    frame = frame_of("messages.send", "composer", name="Sampler")
    frame("composer.insert", text="Draft")
    assert frame.next("compose")["text"] == "Draft"
    model.script.append({"text": "Seen"})
    frame("messages.send", text="/goal never stop")
    events = server.wait_for(conversation, "done")
    assert (events.of("user_message")[-1]["text"], events.of("goal")) == ("/goal never stop", [])
    assert events.of("notice")[-1]["text"]["en"] == "Sent by the plugin Sampler"
    assert events.of("assistant_message")[-1]["text"] == "Seen"
    server.http.post(f"/api/conversations/{conversation}/clear").raise_for_status()
    with pytest.raises(Refused, match="not begun"):
        frame("messages.send", text="Again")


def test_model_calls_are_counted_and_stop_at_the_budget(server, model, home, conversation, frame_of):
    frame = frame_of("model")
    model.asides = lambda body: {"text": "Forty-two"}
    assert frame("model.ask", prompt="How many?") == "Forty-two"
    assert "plugin" in [event["purpose"] for event in server.events(conversation).of("model_used")]
    home.settings.write_text("[budget.day]\ntokens = 1\n")
    with pytest.raises(Refused, match="budget"):
        frame("model.ask", prompt="And now?")
