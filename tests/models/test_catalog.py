import os
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.base.problems import Problem
from deskhand.base.settings import Settings
from deskhand.models import catalog, library, listing
from deskhand.models.presets import PRESETS
from deskhand.models.prices import cost_of, price_of
from deskhand.models.providers import ASSUMED_WINDOW, Model, describe_provider
from deskhand.protocol.messages import Usage
from support.model_servers import Describing, listed, ollama, shown
from support.programs import need

LLAMA = {
    "/v1/models": {"data": [{"id": "any.gguf", "owned_by": "llamacpp", "meta": {"n_ctx_train": 99_999}}]}
}
PROPS = {"default_generation_settings": {"n_ctx": 16_384}, "modalities": {"vision": True}}
STUDIO = {"id": "m", "type": "llm", "max_context_length": 99_999, "loaded_context_length": 9000}
CLAUDE = {"max_input_tokens": 500_000, "max_tokens": 9, "capabilities": {"image_input": {"supported": True}}}
ROUTER = {
    "context_length": 99_999,
    "top_provider": {"context_length": 64_000, "max_completion_tokens": 9},
    "architecture": {"input_modalities": ["text"]},
    "pricing": {"prompt": "0.000002", "completion": "0.00001"},
}


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as stack:

        def serve(provider, routes):
            server = stack.enter_context(Describing(routes))
            monkeypatch.setenv(PRESETS[provider].address_variable, server.url)
            return server

        yield serve


def inspected(desk, name):
    models = desk.local.runs.library
    model = desk.local.wait(models.find(name, desk.local.account, os.environ))
    return desk.local.wait(models.inspect(model, os.environ))


def hosted(name, **environment):
    provider, _, model = name.partition("/")
    return Model(describe_provider(provider, Settings(), environment), model)


@pytest.mark.parametrize(
    ("provider", "routes", "known"),
    [
        ("vllm", listed(max_model_len=24_000), (24_000, None, None)),
        ("llamacpp", LLAMA | {"/props": PROPS}, (16_384, True, None)),
        ("openai", LLAMA | {"/props": PROPS}, (16_384, True, None)),
        ("lmstudio", listed() | {"/api/v0/models": {"data": [STUDIO]}}, (9000, False, None)),
        ("anthropic", {"/v1/models/m": CLAUDE}, (500_000, True, 9)),
        ("openrouter", listed(**ROUTER), (64_000, False, 9)),
        ("ollama", ollama(m=shown(262_144, "tools", "vision")), (32_768, True, None)),
        ("ollama", ollama(m=shown(16_384, "tools")), (16_384, False, None)),
        ("ollama", ollama(m=shown(262_144, "tools", parameters="num_ctx   65536")), (65_536, False, None)),
        ("ollama", {}, (32_768, None, None)),
        ("vllm", {}, (ASSUMED_WINDOW, None, None)),
        ("vllm", listed(max_model_len="large", meta=7), (ASSUMED_WINDOW, None, None)),
    ],
)
def test_a_server_is_believed_about_its_model_and_asked_only_once(desk, serve, provider, routes, known):
    server = serve(provider, routes)
    model = inspected(desk, f"{provider}/m")
    assert (model.window, model.vision, model.max_output) == known
    assert model.unfit is None
    asked = list(server.asked)
    assert inspected(desk, f"{provider}/m") == model
    assert server.asked == asked
    assert len(asked) <= 2


def test_a_real_llama_cpp_tells_its_window(desk, monkeypatch):
    need(url := os.environ.get("DESKHAND_TEST_LLAMA_URL"), "DESKHAND_TEST_LLAMA_URL")
    monkeypatch.setenv("LLAMACPP_BASE_URL", url.rstrip("/").removesuffix("/v1") + "/v1")
    model = inspected(desk, "llamacpp/whatever")
    assert 512 <= model.window < ASSUMED_WINDOW
    assert model.vision is False


def test_no_answer_from_a_server_can_fail_an_inspection(desk, serve):
    server = serve("vllm", {})
    names = st.sampled_from(["data", "id", "meta", "n_ctx", "owned_by", "models", "capabilities", *ROUTER])
    leaves = st.sampled_from([None, True, -1, 2**70, 1.5, "m", "llamacpp", "library", "organization_owner"])
    values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(names, inner), max_leaves=8)

    @settings(max_examples=60)
    @given(st.dictionaries(names, values), values)
    def check(entry, other):
        server.routes = listed(**entry) | dict.fromkeys(("/props", "/api/ps", "/api/v0/models"), other)
        desk.local.runs.library.forget(hosted("vllm/m", **os.environ))
        assert inspected(desk, "vllm/m").window > 0

    check()


def test_a_server_that_never_describes_its_model_does_not_hold_the_run(desk, serve, monkeypatch):
    monkeypatch.setattr(library, "ANSWER_SECONDS", 0.05)
    server = serve("vllm", {"/v1/models": lambda _: server.closing.wait()})
    assert desk.run(model="vllm/m").status == "done"


def test_ollama_is_asked_for_a_window_that_is_large_enough(desk, serve):
    server = serve("ollama", ollama(**{"qwen3.6-plus": shown(1_000_000, "tools")}))
    assert desk.run(model="ollama/qwen3.6-plus").status == "done"
    assert server.requests[0]["options"]["num_ctx"] == listing.OLLAMA_WINDOW


@pytest.mark.parametrize(
    ("provider", "routes", "said"),
    [
        ("ollama", ollama(m=shown(131_072)), "cannot call tools"),
        ("ollama", ollama(m=shown(2048, "tools")), "only 2,048 tokens"),
        (
            "openai",
            listed(owned_by="library")
            | {"/api/ps": {"models": [{"name": "m:latest", "context_length": 4096}]}},
            "serve it with 32,768 or more",
        ),
    ],
)
def test_a_model_that_cannot_do_a_task_says_why(desk, serve, provider, routes, said):
    serve(provider, routes)
    assert said in inspected(desk, f"{provider}/m").unfit.en


def test_the_users_word_on_the_window_spares_the_server(desk, home, serve, monkeypatch):
    server = serve("vllm", listed(max_model_len=24_000))
    home.settings.write_text('[models."vllm/m"]\ncontext_window = 50000')
    assert inspected(desk, "vllm/m").window == 50_000
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", " 32000 ")
    assert inspected(desk, "vllm/m").window == 32_000
    assert server.asked == []


@pytest.mark.parametrize("value", ["32k", "0", "-5", "1e5", "²²²²", "9" * 5000])
def test_a_bad_window_starts_nothing(desk, monkeypatch, value):
    monkeypatch.setenv("DESKHAND_CONTEXT_WINDOW", value)
    with pytest.raises(Problem, match=r"DESKHAND_CONTEXT_WINDOW is .* such as 32000"):
        desk.run()
    assert desk.local.conversations() == []


def test_what_a_refusal_taught_holds_until_the_server_changes(desk, serve, monkeypatch):
    monkeypatch.setattr(library, "LOCAL_SECONDS", 0)
    server = serve("vllm", listed(max_model_len=24_000))
    desk.local.runs.library.learn(inspected(desk, "vllm/m"), window=12_000, vision=False)
    assert (inspected(desk, "vllm/m").window, inspected(desk, "vllm/m").vision) == (12_000, False)
    server.routes = listed(max_model_len=48_000)
    assert inspected(desk, "vllm/m").window == 48_000


@pytest.mark.parametrize(
    ("name", "window", "vision"),
    [
        ("openai/gpt-5", 272_000, True),
        ("openai/gpt-4o-mini", 128_000, True),
        ("anthropic/claude-haiku-4-5", 200_000, True),
        ("gemini/gemini-2.5-pro", 1_000_000, True),
        ("glm/glm-4.7", 200_000, False),
        ("modelscope/Qwen/Qwen3-Coder-480B-A35B-Instruct", 256_000, False),
        ("openai/unheard-of", None, None),
    ],
)
def test_the_catalog_gives_the_limit_on_input(desk, name, window, vision):
    facts = desk.local.wait(catalog.published(hosted(name)))
    assert (facts.window, facts.vision) == (window, vision)


@pytest.mark.parametrize("id", ["openai", "anthropic", "gemini", "deepseek", "glm", "kimi", "openrouter"])
def test_the_models_that_a_preset_suggests_are_in_the_price_list(desk, id):
    for name in filter(None, (PRESETS[id].main, PRESETS[id].fast)):
        assert desk.local.wait(price_of(hosted(f"{id}/{name}"))).output > 0


def test_a_subscription_is_not_priced_by_the_token(desk):
    plan = hosted("glm/glm-4.7", ZHIPUAI_BASE_URL="https://open.bigmodel.cn/api/coding/paas/v4")
    usage = Usage(input=1000, cached=2000, output=10)
    assert desk.local.wait(cost_of(plan, usage, 7)) is None
    assert desk.local.wait(cost_of(hosted("glm/glm-4.7"), usage, 7)) > 0


def test_the_users_price_comes_before_the_servers_even_on_this_computer(desk, home, serve):
    serve("openrouter", listed(**ROUTER))
    usage = Usage(input=3_000_000, cached=1_000_000, output=100_000)
    assert desk.local.wait(cost_of(inspected(desk, "openrouter/m"), usage, 8)) == pytest.approx(7)
    home.settings.write_text(
        '[models."openrouter/m"]\nprice = {input=4, cached=2, output=60, currency="CNY"}'
    )
    assert desk.local.wait(cost_of(inspected(desk, "openrouter/m"), usage, 8)) == pytest.approx(2)


def test_a_fast_model_is_assumed_only_at_the_providers_own_address(desk):
    beside = desk.local.runs.library.fast_beside
    assert beside(hosted("openai/gpt-5")) == f"openai/{PRESETS['openai'].fast}"
    assert beside(hosted("openai/gpt-5", OPENAI_BASE_URL="https://gateway.example/v1")) is None
    assert beside(hosted("ollama/qwen3")) is None


def test_a_run_against_this_computer_loads_no_price_list(cli, model):
    done = cli("run", "Hello", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    assert "deskhand.models.catalog" in done.stderr
    assert "genai_prices" not in done.stderr
