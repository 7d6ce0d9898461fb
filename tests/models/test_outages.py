"""Whole runs through a provider's trouble."""

import os

import pytest

from deskhand.models import silence
from deskhand.models.history import UserTurn
from support.asking import Backend, error, model_at
from support.mock_model import step
from support.programs import need

WRITE = step("write_file", path="a.txt", content="Hello")


def test_a_call_that_was_cut_off_never_runs_and_the_retry_is_the_same_request(desk, wire):
    run = desk.run({**WRITE, "text": "Half", "cut": True}, {"text": "Whole"}, mode="auto")
    assert (run.status, run.results) == ("done", [])
    assert not (desk.work / "a.txt").exists()
    assert desk.model.raw[0] == desk.model.raw[1]
    assert "broke off" in run.of("model_delayed")[0]["reason"]["en"]


def test_a_run_finishes_on_the_fallback_with_one_notice(desk, home):
    home.settings.write_text(
        home.settings.read_text() + '[roles]\nfallbacks = ["no/such", "via-anthropic/b"]'
    )
    replies = [WRITE, step("read_file", path="a.txt"), {"text": "Done"}]
    desk.model.script = lambda body: error(529) if body["model"] == "mock" else replies.pop(0)
    run = desk.follow(desk.local.start({"prompt": "Do it", "workspace": str(desk.work), "mode": "auto"}))
    assert (run.status, run.outcomes) == ("done", ["ok", "ok"])
    assert {reply["model"] for reply in run.of("assistant_message")} == {"via-anthropic/b"}
    assert [delay["next"] for delay in run.of("model_delayed")] == ["openai/mock"] * 3 + ["via-anthropic/b"]


def test_a_run_that_used_its_retries_can_be_resumed(desk, home):
    home.settings.write_text('[models."openai/mock"]\nretries = 1')
    run = desk.run(error(503), error(503))
    assert run.status == "failed"
    assert desk.resume(run, error(503), {"text": "Back"}).status == "done"


@pytest.mark.parametrize("reply", [error(429, headers={"Retry-After": "119"}), {"delay": 200}])
def test_stop_ends_a_wait(desk, monkeypatch, reply):
    monkeypatch.setattr(silence, "NOTICE_SECONDS", 0.5)
    run = desk.run(reply, until=lambda frame: frame["type"] == "model_delayed")
    assert desk.stop(run).status == "stopped"


def test_the_command_says_what_it_waits_for_on_standard_error(cli, model):
    model.script = [error(429, "Slow down", headers={"Retry-After": "0"}), {"text": "Whole"}]
    done = cli("run", "Go")
    assert (done.returncode, done.stdout.strip()) == (0, "Whole")
    assert "answered 429 (Slow down); trying again" in done.stderr


@pytest.mark.parametrize("format", ["chat", "responses", "anthropic"])
def test_llama_cpps_own_overflow_is_recognised_with_its_window(format):
    url = os.environ.get("DESKHAND_TEST_LLAMA_URL")
    need(url, "a llama-server at DESKHAND_TEST_LLAMA_URL")
    with Backend() as backend:
        backend.run.asker.history.turns.append(UserTurn("7 3 " * 40_000))
        failure = backend.ask(model_at(f"{url}/v1", format=format))
    assert failure.kind == "overflow"
    assert f"context size ({failure.window} tokens)" in failure.said
