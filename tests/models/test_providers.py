import socket

import pytest

from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.models.presets import PRESETS
from deskhand.models.providers import describe_provider
from deskhand.runtime.opening import run_environment


def test_openais_own_address_gets_responses_and_any_other_gets_chat():
    assert describe_provider("openai", Settings(), {}).format == "responses"
    assert describe_provider("openai", Settings(), {"OPENAI_BASE_URL": "http://x/v1"}).format == "chat"
    assert (
        describe_provider("anthropic", Settings(), {"ANTHROPIC_BASE_URL": "http://x"}).format == "anthropic"
    )


def test_a_missing_key_is_refused_before_anything_is_sent():
    with pytest.raises(Problem, match="set OPENAI_API_KEY"):
        describe_provider("openai", Settings(), {}).check()


def test_the_backends_key_is_not_lent_to_a_callers_address(model):
    assert "OPENAI_API_KEY" not in run_environment({"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"})
    assert run_environment({})["OPENAI_API_KEY"] == "sk-test-0123456789"


def test_one_providers_key_never_goes_to_another(desk, wire):
    desk.run()
    assert "sk-test" not in str(desk.model.headers[0])


@pytest.mark.parametrize(
    ("name", "said"), [("gpt-5", "PROVIDER/MODEL"), ("nobody/x", "no provider named 'nobody'")]
)
def test_a_wrong_model_name_starts_nothing(desk, name, said):
    with pytest.raises(Problem, match=said):
        desk.run(model=name)
    assert desk.local.conversations() == []


def test_a_wrong_key_names_its_variable_and_is_never_repeated(desk):
    desk.model.key = "another"
    run = desk.run()
    assert "refused the key" in run.problem
    assert "OPENAI_API_KEY" in run.problem
    assert "sk-test" not in str(desk.log(run.conversation))


def test_an_unreachable_address_is_named(desk, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{address}/v1")
        assert desk.run().problem.startswith(f"Cannot reach {address};")


def test_loopback_bypasses_the_proxy(desk, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{unused.getsockname()[1]}")
        assert desk.run().status == "done"


@pytest.mark.parametrize(("status", "fix"), [(402, "add credit"), (404, "model name"), (503, "resume")])
def test_a_refusal_gives_the_providers_reason_and_a_fix(desk, wire, status, fix):
    problem = desk.run(*[{"status": status, "body": {"error": {"message": "Their\nreason"}}}] * 7).problem
    assert "Their reason" in problem
    assert fix in problem


@pytest.mark.parametrize(
    ("variables", "proxy"),
    [
        ({}, ""),
        ({"HTTPS_PROXY": "127.0.0.1:7890"}, "http://127.0.0.1:7890"),
        ({"all_proxy": "socks://127.0.0.1:7890"}, "socks5://127.0.0.1:7890"),
        ({"HTTPS_PROXY": "http://proxy:1", "NO_PROXY": ".openai.com"}, ""),
    ],
)
def test_the_proxy_comes_from_the_runs_own_variables(desk, variables, proxy):
    provider = describe_provider("openai", Settings(), variables)
    assert provider.proxy == proxy
    assert desk.local.wait(desk.local.runs.connections.prepare(provider)).client


def test_trying_again_takes_a_corrected_default_model(desk, home, monkeypatch):
    monkeypatch.delenv("DESKHAND_MODEL")
    home.settings.write_text('model = "openai/typo"')
    run = desk.run({"status": 404})
    home.settings.write_text('model = "openai/mock"')
    assert desk.resume(run).status == "done"
    assert desk.model.requests[-1]["model"] == "mock"


@pytest.mark.parametrize("id", PRESETS)
def test_every_presets_key_is_lent_only_with_its_address(monkeypatch, id):
    preset = PRESETS[id]
    monkeypatch.setenv(preset.key_variables[-1], "the-backends")
    assert describe_provider(id, Settings(), run_environment({})).key == "the-backends"
    elsewhere = run_environment({preset.address_variable: "http://gateway.example/v1"})
    assert describe_provider(id, Settings(), elsewhere).key is None


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":9000", "http://127.0.0.1:9000"),
        ("box.example", "http://box.example:11434"),
        ("https://box.example/", "https://box.example"),
    ],
)
def test_ollama_is_where_its_own_variable_says(host, address):
    provider = describe_provider("ollama", Settings(), {"OLLAMA_HOST": host})
    assert (provider.base_url, provider.format) == (address, "ollama")
