import json
import socket

import pytest

from deskhand.base.problems import Problem
from deskhand.models.presets import PRESETS
from support.model_servers import Describing, calls_the_tool, listed, looks, ollama, shown
from support.programs import Server


@pytest.fixture
def call(desk, monkeypatch):
    """The routes, with no model chosen."""
    for name in ("DESKHAND_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name)
    return desk.local.call


def outcomes(report):
    return [report[name]["outcome"] for name in ("text", "tools", "images")]


def library(call):
    return {model["id"]: model for model in call("GET", "/models")["models"]}


def is_on_disk(secret, home):
    return any(secret.encode() in path.read_bytes() for path in home.path.rglob("*") if path.is_file())


def test_first_run_finds_keys_and_servers_and_one_click_uses_one(call, desk, monkeypatch):
    models = {"nomic-embed-text": {}, "gemma": shown(8192), "qwen3": shown(40_960, "tools")}
    with (
        Describing(ollama(**models)) as running,
        Describing({"/v1/models": "some other program"}) as stranger,
        Describing(listed()) as unwanted,
        socket.socket() as unused,
    ):
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DESKHAND_DETECT", "ollama,llamacpp,vllm")
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{running.server_port}")
        monkeypatch.setenv("LLAMACPP_BASE_URL", stranger.url)
        monkeypatch.setenv("VLLM_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        monkeypatch.setenv("LMSTUDIO_BASE_URL", unwanted.url)
        monkeypatch.setenv("GOOGLE_API_KEY", "key-of-google")
        found = call("POST", "/setup/detect", {})
        assert [(one["provider"], one["variable"], one["models"]) for one in found] == [
            ("gemini", "GOOGLE_API_KEY", [PRESETS["gemini"].main]),
            ("ollama", None, ["qwen3", "gemma"]),
        ]
        assert "key-of-google" not in json.dumps(found)
        assert unwanted.asked == []
        with pytest.raises(Problem, match=r"found GOOGLE_API_KEY, Ollama .* `deskhand model use gemini/"):
            desk.run()

        assert call("PUT", "/setup/model", {"provider": "ollama"})["model"] == "ollama/qwen3"
        assert desk.run().status == "done"


def test_a_found_key_that_is_wrong_is_not_made_the_default(call, model, monkeypatch):
    model.key = "another"
    monkeypatch.setenv("DEEPSEEK_BASE_URL", model.url)
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-stale-0123456789")
    with pytest.raises(Problem, match="DEEPSEEK_API_KEY"):
        call("PUT", "/setup/model", {"provider": "deepseek"})
    assert call("GET", "/setup")["model"] is None


def test_a_key_entered_in_the_app_is_tested_sealed_and_tied_to_its_host(call, desk, model, home):
    model.key = "sk-from-the-app"
    choice = {"provider": "mine", "model": "mock", "base_url": model.url, "format": "anthropic"}
    wrong = call("POST", "/setup/test", choice | {"key": "sk-wrong"})
    assert outcomes(wrong) == ["failed", "skipped", "skipped"]
    assert "refused the key" in wrong["text"]["problem"]["en"]

    setup = call("PUT", "/setup/model", choice | {"key": f" {model.key}\n"})
    assert (setup["ready"], setup["model"], setup["providers"][-1]["key"]) == (True, "mine/mock", "stored")
    assert model.key not in json.dumps(setup)
    assert [one["id"] for one in call("POST", "/setup/models", {"provider": "mine"})] == [
        "mock",
        "mock-large",
    ]
    assert desk.run().status == "done"
    assert not is_on_disk(model.key, home)

    moved = {"provider": "mine", "model": "mock", "base_url": model.url.replace("127.0.0.1", "localhost")}
    assert "no key" in call("POST", "/setup/test", moved)["text"]["problem"]["en"]


def test_a_key_from_the_environment_follows_a_change_of_region_only(call, monkeypatch):
    monkeypatch.setenv("MOONSHOT_API_KEY", "sk-of-kimi")
    call("PUT", "/providers", {"provider": "kimi", "base_url": "https://api.moonshot.cn/v1"})
    with pytest.raises(Problem, match="Environment variables set"):
        call("PUT", "/providers", {"provider": "kimi", "base_url": "https://gateway.example/v1"})


def test_one_button_tries_text_tools_and_images(call, model, wire):
    model.script, model.asides = calls_the_tool, looks
    call("PUT", "/models", {"id": f"via-{wire}/mock"})
    assert outcomes(call("POST", "/models/test", {"model": f"via-{wire}/mock"})) == ["passed"] * 3
    assert library(call)[f"via-{wire}/mock"]["options"]["vision"] is True


@pytest.mark.parametrize(
    ("reply", "vision"),
    [
        ({"text": "I see no picture."}, False),
        ({"text": "red, blue, yellow, black or green"}, False),
        ({"status": 400, "body": {"error": {"message": "unknown variant `image_url`"}}}, False),
        ({"status": 503}, None),
    ],
)
def test_a_failed_test_is_not_retried_and_only_a_real_answer_is_remembered(call, model, reply, vision):
    model.asides = [{"text": "OK"}, reply]
    choice = {"provider": "via-chat", "model": "mock"}
    report = call("POST", "/setup/test", choice)
    assert outcomes(report) == ["passed", "failed", "failed"]
    assert "did not call the tool" in report["tools"]["problem"]["en"]
    assert len(model.requests) == 3
    call("PUT", "/setup/model", choice)
    assert library(call)["via-chat/mock"]["options"]["vision"] is vision


def test_header_values_are_sent_but_never_shown_and_never_follow_a_move(call, desk, model, home):
    options = {"model": "via-chat/mock", "headers": {"X-Team": "secret-of-the-team"}}
    call("PUT", "/models", {"id": "work", "options": options})
    shown_options = library(call)["work"]["options"]
    assert shown_options["headers"] == {"X-Team": ""}
    call("PUT", "/models?replacing=work", {"id": "job", "options": shown_options | {"temperature": 0}})
    assert desk.run(model="job").status == "done"
    assert (model.headers[0]["X-Team"], model.requests[0]["temperature"]) == ("secret-of-the-team", 0)
    assert not is_on_disk("secret-of-the-team", home)

    call(
        "PUT", "/providers", {"provider": "via-chat", "base_url": model.url.replace("127.0.0.1", "localhost")}
    )
    assert desk.run(model="job").status == "done"
    assert "X-Team" not in model.headers[-1]


def test_roles_follow_a_renamed_model_and_forget_a_removed_one(call, home):
    home.settings.write_text(f"# mine\n{home.settings.read_text()}")
    one, two = "via-chat/one", "via-responses/two"
    call("PATCH", "/models/roles", {"main": one, "fast": two, "fallbacks": [two, one]})
    call("PUT", f"/models?replacing={two}", {"id": "quick", "options": {"model": two}})
    assert call("GET", "/models")["roles"] == {
        "main": one,
        "fast": "quick",
        "vision": None,
        "fallbacks": ["quick", one],
    }
    call("PATCH", "/models/roles", {"main": "quick", "fallbacks": []})
    assert set(library(call)) == {"quick", one}
    call("DELETE", "/providers/via-responses")
    assert call("GET", "/models")["roles"] == {"main": None, "fast": None, "vision": None, "fallbacks": []}
    assert set(library(call)) == {one}
    assert home.settings.read_text().startswith("# mine")


@pytest.mark.parametrize(
    ("method", "path", "body", "said"),
    [
        ("PUT", "/models", {"id": "bare"}, "neither an id"),
        ("PUT", "/models", {"id": "nobody/x"}, "no provider named"),
        ("PUT", "/models", {"id": "vllm/x", "options": {"model": "vllm/y"}}, "without a slash"),
        ("PUT", "/models", {"id": "vllm/x", "options": {"headers": {"A": "b\r\nC: d"}}}, "on one line"),
        ("PUT", "/models", {"id": "vllm/x", "options": {"headers": {"A": ""}}}, "has no value"),
        ("PUT", "/models", {"id": "vllm/x", "options": {"addresses": ["a.example"]}}, "IP address"),
        ("PUT", "/providers", {"provider": "local", "base_url": "http://a.example"}, "downloaded models"),
        ("PUT", "/providers", {"provider": "new", "base_url": "ftp://a.example"}, "not a web address"),
        ("PATCH", "/models/roles", {"vision": "local/absent"}, "absent"),
        ("DELETE", "/models?id=absent", None, "not in the model library"),
    ],
)
def test_a_bad_change_is_refused_and_leaves_the_settings_alone(call, home, method, path, body, said):
    before = home.settings.read_text()
    with pytest.raises(Problem, match=said):
        call(method, path, body)
    assert home.settings.read_text() == before


def test_one_bad_address_hides_no_other_provider(call, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "[broken")
    assert call("PUT", "/setup/model", {"provider": "via-chat", "model": "mock"})["ready"]


def test_the_command_line_sets_up_a_model_in_a_backend_that_lacks_its_variables(cli, model, monkeypatch):
    model.key, model.script, model.asides = "sk-piped-in", calls_the_tool, looks
    for name in ("DESKHAND_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name)
    cli.enter_context(Server(cli))
    variables = {"DEEPSEEK_API_KEY": model.key, "DEEPSEEK_BASE_URL": model.url}
    assert [one["id"] for one in cli.json("model", "detect", **variables)] == ["deepseek"]
    assert cli("model", "list", "deepseek", **variables).stdout.split() == ["mock", "mock-large"]

    assert cli("model", "key", "mine", "--url", model.url, input=f"{model.key}\n").returncode == 0
    cli(
        "model",
        "add",
        "mine/mock-large",
        "--id",
        "big",
        "--price",
        "3,15",
        "--header",
        "X-Team",
        input="red\n",
    )
    cli("model", "add", "big", "--context-window", "64000")
    assert cli("model", "use", "mine/mock", "--role", "fast").returncode == 0
    assert [check["outcome"] for check in cli.json("model", "test")] == ["passed"] * 3
    assert " ".join(cli("model").stdout.split()) == (
        "big mine/mock-large main 64,000 tokens $3 / $15 per million images mine/mock fast"
    )
    assert model.headers[0]["X-Team"] == "red"
    assert cli("run", "Hello", DESKHAND_MODEL="big").stdout == "Done.\n"

    assert cli("model", "remove", "big").returncode == 0
    assert "No model is chosen" in cli("run", "Hello").stderr
