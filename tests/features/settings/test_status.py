import logging

import pytest

from deskhand.agent.toolbox import Toolset
from deskhand.base import logs
from deskhand.base.problems import Problem
from deskhand.runtime.feature import Feature
from support.mock_model import step
from support.programs import read_until

log = logging.getLogger("deskhand.test")


def messages(local, query=""):
    return [record["message"] for record in local.call("GET", f"/log?{query}")["records"]]


def test_the_status_names_the_runs_under_way(server, model, cli):
    model.script += [step("ask_user", question="Which?")]
    server.wait_for(waiting := server.start(), "waiting")
    (status,) = cli.json("status")
    assert status["uptime"] > 0
    assert [(run["id"], run["status"]) for run in status["runs"]] == [(waiting, "waiting")]
    assert "ripgrep" in next(one["detail"] for one in status["features"] if one["name"] == "search")


def test_each_way_for_a_feature_to_fail_shows(local):
    def fail():
        raise Problem("It is missing.", "缺失。")

    local.call("GET", "/status")
    local.runs.features = [Feature("a", Toolset(fail)), Feature("b", check=fail), Feature("c"), Feature("d")]
    local.runs.health.problems["c"] = Problem("It stopped.", "已停止。")
    found = {
        one["name"]: one["problem"] and one["problem"]["en"] for one in local.call("GET", "/status/features")
    }
    assert [found[name] for name in "abcd"] == ["It is missing.", "It is missing.", "It stopped.", None]


def test_the_log_tells_each_conversations_runs_and_nothing_of_their_steps(desk):
    first = desk.run(
        {"status": 500}, step("glob", pattern="*"), {"text": "Done"}, prompt="private"
    ).conversation
    second = desk.run({"status": 401}).conversation
    started, retried, ended = messages(desk.local, f"conversation={first}")
    assert (started, ended) == ("Run under way with openai/mock in execute mode", "Run ended: done")
    assert "answered 500" in retried
    (failure,) = desk.local.call("GET", "/log?level=error")["records"]
    assert failure["conversation"] == second
    assert failure["message"].startswith("Run failed: ")
    assert "private" not in "".join(messages(desk.local))


@pytest.mark.parametrize(
    "text",
    [
        "it echoed hush-from-the-environment",
        "it echoed hush-from-a-header",
        "GET https://me:hush@example.test/a",
        "postgresql://me:hu@shush@db.test/a",
        "https://example.test/?a=1&api_key=hush&b=2",
        "http://127.0.0.1/#code=hush",
        "Authorization: Basic hush",
        "sent Bearer hush.hush.hush",
        "{'x-api-key': 'hush', 'password': \"hush\"}",
        "[(b'cookie', b'a=hush')]",
        "x-api-key: hush",
        "sk-ant-hushhushhushhush",
    ],
)
def test_no_secret_reaches_the_file(local, home, monkeypatch, text):
    monkeypatch.setenv("SOME_API_KEY", "hush-from-the-environment")
    home.settings.write_text('models."a/b".headers.X-Team = "hush-from-a-header"')
    local.runs.installation.settings.read()
    log.warning("%s", text)
    log.error("Failed", exc_info=RuntimeError(text))
    assert home.log.read_text().count("[hidden]") >= 2
    assert "hush" not in home.log.read_text()


def test_a_stored_key_in_a_traceback_is_hidden(desk, monkeypatch):
    host = desk.model.url.split("/")[2]
    desk.local.wait(desk.local.account.set_secret(f"provider/via-chat@{host}", "hush-from-the-vault"))

    async def work(run):
        raise RuntimeError(run.models.main.provider.key)

    monkeypatch.setattr("deskhand.runtime.driver.work", work)
    conversation = desk.run(model="via-chat/mock").conversation
    assert "RuntimeError: [hidden]" in "".join(messages(desk.local, f"conversation={conversation}"))


def test_a_message_cannot_pass_for_a_record(local):
    log.info(forged := "one\n2027-01-01T00:00:00.000+00:00 1 ERROR - deskhand: two")
    assert messages(local) == [forged]


def test_the_log_is_bounded_and_a_follower_misses_nothing_at_a_rotation(local, home, monkeypatch):
    monkeypatch.setattr(logs, "ROTATE_BYTES", 1000)
    seen, after = [], ""
    for number in range(100):
        log.info("%d", number)
        if number % 3 == 0:
            page = local.call("GET", f"/log?{after}")
            seen += [int(record["message"]) for record in page["records"]]
            after = f"after={page['cursor']}"
    assert seen == list(range(100))
    assert sum(path.stat().st_size for path in home.path.glob("deskhand.log*")) < 2200


def test_the_log_is_live_on_the_socket_and_in_the_terminal(server, model, cli):
    socket = server.socket()
    socket.send("live_open", key="1", view="log", parameters={"level": "error"})
    assert socket.until("live_data")[-1]["data"]["records"] == []
    follower = cli.spawn("log", "--follow", "--json")
    model.script += [{"status": 401}]
    conversation = server.start()
    (record,) = socket.until("live_data")[-1]["data"]["records"]
    assert record["conversation"] == conversation
    assert read_until(follower, lambda line: line["level"] == "error")[-1] == record


def test_onboarding_is_done_once_finished_or_once_there_is_a_conversation(desk, elsewhere):
    assert [one.call("GET", "/onboarding")["done"] for one in (desk.local, elsewhere)] == [False, False]
    desk.run({"text": "Hi"})
    elsewhere.call("PUT", "/onboarding")
    assert [one.call("GET", "/onboarding")["done"] for one in (desk.local, elsewhere)] == [True, True]
