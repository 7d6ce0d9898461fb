import json
import signal

import pytest

from deskhand.features.mcp.pool import Pool
from support.mock_model import step
from support.programs import eventually, is_running, posix_only, read_until

DONE = {"text": "Done"}


def test_a_server_starts_on_first_use_and_serves_every_conversation(desk, servers, small):
    servers.write(small=small.entry())
    desk.run(DONE)
    assert (servers.get("small")["state"], small.noted("starts")) == ("idle", [])
    for _ in range(2):
        assert desk.call("small__echo", a=1)["text"] == 'echo {"a": 1}'
    assert (servers.get("small")["state"], len(small.noted("starts"))) == ("running", 1)


@pytest.mark.parametrize("configured", [False, True])
def test_a_new_process_searches_known_tools_without_the_sdk_or_a_start(
    cli, model, servers, small, configured
):
    if configured:
        servers.write(small=small.entry())
        servers("POST", "/small/start")
    model.script += [step("find_tools", query="pocket almanac echo"), DONE]
    imported = cli("run", "Look", PYTHONPROFILEIMPORTTIME="1").stderr
    assert " mcp.client" not in imported
    assert ("deskhand.features.mcp.configuration" in imported) == configured
    assert ("small__echo" in model.requests[-1]["messages"][-1]["content"]) == configured
    assert len(small.noted("starts")) == configured


def test_500_tools_add_at_most_300_bytes_to_the_prompt(desk, model, servers, small):
    desk.run(DONE)
    small.offer(*({"name": f"tool_number_{n}", "description": "Does things. " * 20} for n in range(500)))
    servers.write(**{"s" * 24: small.entry()})
    assert servers("POST", f"/{'s' * 24}/start")["tools"] == 510
    desk.run(DONE)
    assert b"510 tools" in model.raw[-1]
    assert len(model.raw[-1]) - len(model.raw[0]) <= 300


def test_a_crash_is_told_and_the_call_is_not_repeated(desk, servers, small):
    servers.write(small=small.entry())
    assert "was not repeated" in desk.call("small__crash")["text"]
    servers.eventually(lambda: servers.get("small")["problem"])
    assert {"Fatal: out of cheese", "The server exited with code 3."} <= set(
        servers("GET", "/small/log")["lines"]
    )
    assert desk.call("small__echo")["outcome"] == "ok"
    assert [call["name"] for call in small.sent("tools/call")] == ["crash", "echo"]


def test_a_server_that_hangs_up_on_newer_clients_still_works(desk, servers, small):
    servers.write(small=small.entry("--touchy"))
    assert desk.call("small__echo")["outcome"] == "ok"
    assert servers("POST", "/small/start", restart="true")["state"] == "running"
    assert len(small.noted("starts")) == 3


def test_slow_and_broken_servers_hold_up_no_other(desk, servers, small, other, monkeypatch):
    servers.write(small=small.entry(), slow=other.entry("--silent"), broken={"command": "no-such-program"})
    assert "install it" in servers("POST", "/broken/start")["problem"]["en"]
    assert desk.call("small__echo")["outcome"] == "ok"
    assert other.noted("starts") == []
    for patience in (0.05, 600):
        monkeypatch.setattr("deskhand.features.mcp.offering.PATIENCE_SECONDS", patience)
        found = desk.call("find_tools", query="echo slow broken")["text"]
        assert all(words in found for words in ("small__echo", "not listed its tools", "no-such-program"))


@posix_only
def test_a_server_that_floods_both_outputs_is_still_heard(desk, servers, small):
    entry = small.entry()
    flood = 'yes | head -c 200000; yes >&2 & exec "$@"'
    servers.write(small={"command": "sh", "args": ["-c", flood, "sh", entry["command"], *entry["args"]]})
    assert desk.call("small__echo")["outcome"] == "ok"
    assert len(servers("GET", "/small/log")["lines"]) == 500


def test_a_server_that_never_answers_fails_and_is_ended(servers, small, monkeypatch):
    monkeypatch.setattr("deskhand.features.mcp.session.START_SECONDS", 0.5)
    servers.write(small=small.entry("--silent", "--stubborn"))
    assert "did not answer in time" in servers("POST", "/small/start")["problem"]["en"]
    eventually(lambda: not any(map(is_running, small.noted("starts"))))


def test_an_edited_file_holds_at_once_and_ends_the_old_process(desk, servers, small, other, monkeypatch):
    monkeypatch.setattr("deskhand.features.mcp.connection.LOOK_SECONDS", 0.02)
    servers.write(small=small.entry())
    desk.call("small__echo")
    servers.write(small=other.entry())
    desk.call("small__echo")
    assert len(other.sent("tools/call")) == 1
    servers.eventually(lambda: not is_running(small.noted("starts")[0]))


def test_a_server_that_is_switched_off_ends_and_cannot_be_called(desk, servers, small):
    servers.write(small=small.entry())
    desk.call("small__echo")
    assert servers("PUT", "/small/enabled", {"enabled": False})["state"] == "off"
    eventually(lambda: not is_running(small.noted("starts")[0]))
    assert "switched off" in desk.call("small__echo")["text"]


@posix_only
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_no_descendant_outlives_deskhand(cli, model, servers, small, ending):
    servers.write(small=small.entry("--stubborn"))
    model.script += [step("small__spawn"), {"text": "...", "hang": True}]
    process = cli.spawn("run", "Go", "--mode", "auto", "--json")
    pids = json.loads(read_until(process, lambda frame: frame["type"] == "tool_finished")[-1]["text"])
    assert all(map(is_running, pids))
    process.send_signal(ending)
    eventually(lambda: not any(map(is_running, pids)))


def test_the_log_outlasts_the_process(desk, servers, small):
    servers.write(small=small.entry())
    desk.call("small__echo")
    servers.end_all()
    desk.local.runs.services._made.pop(Pool)
    assert "A banner where only messages belong" in servers("GET", "/small/log")["lines"]


def test_why_a_server_crashed_is_still_in_its_log_after_another_process_has_used_it(desk, servers, small):
    servers.write(small=small.entry())
    for tool in ("small__crash", "small__echo"):
        desk.call(tool)
        servers.end_all()
        desk.local.runs.services._made.pop(Pool)
    assert "Fatal: out of cheese" in servers("GET", "/small/log")["lines"]


def test_the_live_view_follows_the_file_and_the_state(server, servers, small):
    socket = server.socket()
    socket.send("live_open", key="k", view="mcp", parameters={})

    def until(*states):
        socket.until(
            lambda f: f["type"] == "live_data" and [s["state"] for s in f["data"]["servers"]] == [*states]
        )

    until()
    servers.write(small=small.entry())
    until("idle")
    server.http.post("/api/mcp/servers/small/start")
    until("running")


def test_doctor_exercises_the_sdk():
    from deskhand.features.mcp import FEATURE

    assert FEATURE.check().startswith("protocol 20")
