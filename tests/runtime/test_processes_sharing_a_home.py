"""Crashes, and several Deskhand processes on one home folder."""

import signal
import sqlite3
import time

import pytest

from deskhand.agent.log import LeaseLost
from support.mock_model import step
from support.programs import Server, eventually, is_running, lines, pids_in, posix_only, read_until

pytestmark = posix_only
SLOW = step("shell", command="echo ran >>ran; sleep 60 & echo $! >>pids; echo $$ >>pids; wait")


def running_command(cli, model):
    cli("trust")
    model.script += [SLOW]
    process = cli.spawn("run", "Do it", "--mode", "auto", "--json")
    conversation = read_until(process, lambda event: event["type"] == "tool_started").conversation
    return process, conversation, pids_in(cli.work / "pids", 2)


def test_after_a_kill_no_command_is_left_and_none_is_repeated(cli, model):
    process, conversation, pids = running_command(cli, model)
    process.kill()
    eventually(lambda: not any(map(is_running, pids)))
    assert cli.json("list")[0]["status"] == "interrupted"

    resumed = cli.json("resume", conversation)
    assert (resumed.outcomes, resumed.status) == (["unknown"], "done")
    assert {(file["shown"], file["uncertain"]) for file in resumed.of("receipt")[0]["files"]} == {
        ("ran", True),
        ("pids", True),
    }
    assert "outcome is unknown" in model.results()[0]
    assert (cli.work / "ran").read_text() == "ran\n"


def test_a_kill_while_streaming_keeps_what_was_shown(cli, model):
    model.script += [{"text": "Shown before the crash", "hang": True}, {"text": "Second try"}]
    process = cli.spawn("run", "Do it", "--json")
    conversation = read_until(process, lambda event: event["type"] == "delta").conversation
    time.sleep(2)
    process.kill()
    process.wait()
    assert cli("resume", conversation).stdout == "Second try\n"
    assert "Shown before the crash [interrupted]" in cli("show", conversation).stdout


def test_a_backend_continues_what_a_dead_process_left(cli, model):
    process, conversation, _ = running_command(cli, model)
    with Server(cli) as server:
        socket = server.socket()
        socket.send("subscribe", conversation=conversation)
        socket.until("tool_started")
        assert sum("tools" in request for request in model.requests) == 1
        process.kill()
        assert socket.until("run_ended").outcomes == ["unknown"]


def test_one_process_stops_another_and_cannot_drive_its_conversation(cli, model):
    process, conversation, pids = running_command(cli, model)
    second = cli("run", "Me too", "--conversation", conversation)
    assert (second.returncode, "still working" in second.stderr) == (1, True)

    assert cli("stop", conversation).returncode == 0
    assert not any(map(is_running, pids))
    assert process.wait() == 130
    assert sum("tools" in request for request in model.requests) == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_the_run(cli, model, number):
    process, _, pids = running_command(cli, model)
    process.send_signal(number)
    assert lines(process.stdout.read()).status == "stopped"
    assert process.wait() == 130
    assert not any(map(is_running, pids))


def test_racing_resumes_run_an_approved_command_once(cli, model):
    model.script += [
        step("shell", command="echo ran >>ran; sleep 1", unconfined=True),
        {"text": "The answer"},
    ]
    run = cli.json("run", "Do it")
    cli("approve", run[-1]["id"])
    racers = [cli.spawn("resume", run.conversation) for _ in range(3)]
    assert [(racer.stdout.read(), racer.wait()) for racer in racers] == [("The answer\n", 0)] * 3
    assert (cli.work / "ran").read_text() == "ran\n"
    assert len(model.requests) == 2


def test_several_first_starts_share_one_new_home(cli, model):
    racers = [cli.spawn("run", "Do it") for _ in range(4)]
    assert [(racer.communicate()[0], racer.wait()) for racer in racers] == [("Done.\n", 0)] * 4


def test_a_process_that_lost_its_lease_writes_nothing_more(desk, home):
    reply = {"text": "Slowly, slowly, slowly", **step("write_file", path="x", content=""), "pace": 0.05}
    run = desk.run(reply, until=lambda frame: frame["type"] == "delta")
    with sqlite3.connect(home.database) as connection:
        connection.execute("UPDATE conversations SET epoch = epoch + 1")
    with pytest.raises(LeaseLost):
        desk.follow({"conversation": run.conversation, "after": 0})
    assert desk.log(run.conversation)[-1]["type"] == "user_message"
    assert not (desk.work / "x").exists()


def test_a_backend_that_is_closed_ends_its_commands_and_the_next_goes_on(cli, model):
    cli("trust")
    model.script += [SLOW]
    with Server(cli) as server:
        conversation = server.start(mode="auto")
        pids = pids_in(cli.work / "pids", 2)
        server.process.stdin.close()
        assert server.process.wait() == 0
    assert not any(map(is_running, pids))
    with Server(cli) as server:
        assert server.wait_for(conversation, "done").outcomes == ["stopped"]


def test_a_run_left_long_ago_waits_to_be_resumed(cli, model, home):
    process, conversation, _ = running_command(cli, model)
    process.kill()
    process.wait()
    with sqlite3.connect(home.database) as connection:
        connection.execute("UPDATE events SET payload = json_set(payload, '$.at', 1)")
    with Server(cli) as server:
        server.wait_for(server.start(), "done")
        assert server.http.get(f"/api/conversations/{conversation}").json()["status"] == "interrupted"
        assert cli("resume", conversation).returncode == 0
