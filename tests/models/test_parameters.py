"""A model's options, in the words that its provider takes, and nothing that it would refuse."""

import pytest

from deskhand.models.dialect import Dialect
from deskhand.models.failures import ModelFailure
from deskhand.models.providers import Model, Provider
from support.provider_rules import RULES, require
from support.provider_streams import anthropic
from support.talk import FORMATS, LOOK

ALWAYS = (
    "model",
    "stream",
    "stream_options",
    "store",
    "messages",
    "input",
    "system",
    "instructions",
    "tools",
)


def parameters(talk):
    return {name: value for name, value in talk.request().items() if name not in ALWAYS}


@pytest.mark.parametrize(
    ("id", "address", "name", "expected"),
    [
        ("openai", "https://api.deepseek.com", "any", ("deepseek", "deepseek")),
        ("openai", "http://gateway.test/v1", "qwen3", ("", "")),
        ("work", "https://api.moonshot.cn/v1", "k3", ("kimi", "kimi")),
        ("qwen", "http://gateway.test/v1", "glm-5", ("qwen", "glm")),
        ("work", "https://openrouter.ai/api/v1", "anthropic/claude-opus-5.5", ("openrouter", "claude")),
        ("ollama", "http://127.0.0.1:11434/v1", "gpt-oss:20b", ("ollama", "")),
    ],
)
def test_a_dialect_follows_the_host_then_the_provider_and_the_name(id, address, name, expected):
    dialect = Dialect.of(Model(Provider(id, address, "chat"), name))
    assert (dialect.service, dialect.family) == expected


@pytest.mark.parametrize("format", FORMATS)
def test_options_are_omitted_by_default(talk, format):
    needed = {
        "anthropic": {"max_tokens": 8000},
        "ollama": {"truncate": False, "shift": False, "options": {"num_ctx": 128_000}},
    }
    assert parameters(talk.use(format=format, most=8000)) == needed.get(format, {})


def test_gpt_5_4_refuses_tools_with_reasoning_on_chat_so_responses_takes_over(talk):
    said = "Function tools with reasoning_effort are not supported. Please use /v1/responses instead."
    talk.mock.demands.append(lambda body: require("input" in body, said))
    assert talk.use("gateway/gpt-5.6-sol").ask({"thinking": "Hm", **LOOK}).calls
    assert talk.request()["input"][1]["type"] == "reasoning"
    assert talk.mock.refusals == [said]


@pytest.mark.parametrize(
    ("model", "format", "field"),
    [
        ("openai/o3", "chat", "max_completion_tokens"),
        ("openai/gpt-5", "responses", "max_output_tokens"),
        ("ollama/qwen3", "chat", "max_tokens"),
        ("deepseek/deepseek-v4-pro", "chat", "max_tokens"),
    ],
)
def test_o_series_needs_max_completion_tokens_and_ollama_reads_only_max_tokens(talk, model, format, field):
    request = talk.use(model, format, most=500, max_output=900).request()
    assert {name: value for name, value in request.items() if "max" in name} == {field: 500}
    assert "tool_choice" not in request


@pytest.mark.parametrize(
    ("model", "format", "reasoning", "sent"),
    [
        ("kimi/kimi-k2.6", "chat", None, False),
        ("kimi/k3", "chat", None, False),
        ("kimi/kimi-k2-thinking", "chat", None, False),
        ("kimi/kimi-k2-0905-preview", "chat", None, True),
        ("anthropic/claude-opus-4-7", "anthropic", None, False),
        ("openrouter/anthropic/claude-opus-4.7", "chat", None, False),
        ("anthropic/claude-sonnet-4-20250514", "anthropic", None, True),
        ("anthropic/claude-haiku-4-5", "anthropic", "low", False),
        ("openai/o3", "responses", None, False),
        ("openai/gpt-5.2", "responses", "none", True),
        ("openai/gpt-4.1", "responses", None, True),
        ("custom/any", "chat", "high", True),
    ],
)
def test_temperature_goes_only_to_models_that_take_it(talk, model, format, reasoning, sent):
    request = talk.use(model, format, temperature=0, reasoning=reasoning).request()
    assert request.get("temperature") == (0 if sent else None)


@pytest.mark.parametrize(
    ("model", "effort", "expected"),
    [
        ("openai/gpt-5.2", "max", {"reasoning_effort": "xhigh"}),
        ("openai/o3", "none", {"reasoning_effort": "low"}),
        ("openai/gpt-4.1", "high", {}),
        ("gemini/gemini-3-pro", "max", {"reasoning_effort": "high"}),
        ("deepseek/deepseek-v4-pro", "max", {"thinking": {"type": "enabled"}, "reasoning_effort": "max"}),
        ("glm/glm-5", "none", {"thinking": {"type": "disabled"}}),
        ("openrouter/z-ai/glm-5", "low", {"reasoning": {"effort": "low"}}),
        ("llamacpp/qwen3", "none", {"chat_template_kwargs": {"enable_thinking": False}}),
    ],
)
def test_reasoning_effort_is_put_in_each_service_s_words(talk, model, effort, expected):
    assert parameters(talk.use(model, reasoning=effort)) == expected


def test_responses_takes_the_effort_beside_its_summary(talk):
    request = talk.use("openai/gpt-6-sol", "responses", reasoning="max").request()
    assert request["reasoning"] == {"effort": "max", "summary": "auto"}
    assert parameters(talk.use("openai/gpt-4.1", "responses", reasoning="max")) == {}


@pytest.mark.parametrize("provider", ["qwen", "modelscope"])
def test_qwen_thinks_only_when_streaming(talk, provider):
    request = talk.use(f"{provider}/qwen3-32b", reasoning="high").request()
    assert request["stream"] is request["enable_thinking"] is True


def test_newer_claude_gets_adaptive_thinking_and_older_a_budget_below_its_limit(talk):
    new = talk.use("anthropic/claude-opus-4-7", "anthropic", reasoning="max").request()
    assert (new["thinking"]["type"], new["output_config"]) == ("adaptive", {"effort": "max"})
    old = talk.use("anthropic/claude-haiku-4-5", "anthropic", reasoning="max", max_output=4000).request()
    assert old["thinking"] == {"type": "enabled", "budget_tokens": 3000}
    assert parameters(
        talk.use("anthropic/claude-haiku-4-5", "anthropic", reasoning="max", max_output=99)
    ) == {"max_tokens": 99}


@pytest.mark.parametrize("format", FORMATS)
def test_claude_refuses_a_prefill_so_no_request_ends_with_the_model_speaking(talk, format):
    talk.use(format=format).ask()
    talk.history.turns.pop()
    talk.ask()
    talk.ask()
    assert talk.only_grew()


@pytest.mark.parametrize(
    ("model", "limit"),
    [
        ({"window": 200_000}, 32_000),
        ({"window": 1_000_000, "most": 128_000}, 64_000),
        ({"window": 32_000, "most": 64_000}, 6_400),
        ({"window": 32_000, "max_output": 64_000}, 16_000),
    ],
)
def test_anthropic_requires_max_tokens_which_leaves_room_in_the_window(talk, model, limit):
    request = talk.use(format="anthropic", **model).request()
    assert (request["max_tokens"], request["stream"]) == (limit, True)


def test_anthropic_s_pause_turn_is_continued_into_one_reply(talk, monkeypatch):
    monkeypatch.setitem(RULES, "anthropic", lambda body: None)
    search = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}
    events, ending = anthropic({"text": "Searching.", "finish": "pause_turn"}, 1)
    events += [
        {"type": "content_block_start", "index": 1, "content_block": search},
        {
            "type": "content_block_delta",
            "index": 1,
            "delta": {"type": "input_json_delta", "partial_json": '{"q":1}'},
        },
    ]
    reply = talk.use(format="anthropic").ask({"events": events + ending}, {"text": " Found."})
    assert (reply.text, reply.usage.input, reply.usage.output) == ("Searching. Found.", 200, 20)
    begun = [{"type": "text", "text": "Searching."}, search | {"input": {"q": 1}}]
    assert talk.mock.requests[1]["messages"][-1] == {"role": "assistant", "content": begun}
    assert talk.said()[0]["content"] == [*begun, {"type": "text", "text": " Found."}]

    talk.mock.script = lambda body: {"text": "More", "finish": "pause_turn"}
    with pytest.raises(ModelFailure, match="pause_turn"):
        talk.wait(talk.client.reply(lambda *text: None))


@pytest.mark.parametrize(
    ("reason", "kind"), [("refusal", "refused"), ("model_context_window_exceeded", "overflow")]
)
def test_anthropic_s_other_stop_reasons_are_no_answer(talk, reason, kind):
    assert talk.use(format="anthropic").failure({"text": "Half", "finish": reason}).kind == kind


def test_vllm_without_its_tool_parser_is_told_how_to_start(talk):
    said = '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'
    failure = talk.use("vllm/qwen3").failure({"status": 400, "body": {"message": said}})
    assert "start vLLM with --enable-auto-tool-choice" in failure.en


def test_ollama_never_drops_old_messages_silently(talk):
    talk.use("ollama/qwen3", "ollama", window=32_768, temperature=0.5, max_output=99, reasoning="none")
    assert parameters(talk) == {
        "truncate": False,
        "shift": False,
        "options": {"num_ctx": 32_768, "num_predict": 99, "temperature": 0.5},
        "think": False,
    }
    said = "the input length exceeds the context length"
    assert talk.failure({"status": 400, "body": {"error": said}}).kind == "overflow"
