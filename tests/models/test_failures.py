"""Errors as providers word them, each sent through the SDK and read for what it means."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.models import failures
from support.asking import KEY, Backend, error, model_at


def gemini(status, message, /, **fields):
    return {"status": status, "body": [{"error": {"code": status, "message": message, **fields}}]}


def midway(**fields):
    return {"events": [{"error": fields}]}


@pytest.fixture
def failure_of(model):
    with Backend() as backend:

        def failure_of(reply, format="chat", **options):
            model.asides = [reply]
            failure = backend.ask(model_at(model.url, format=format, retries=0, **options))
            assert "\n" not in failure.en
            assert "; " in failure.en
            assert failure.zh.endswith("。")
            return failure

        yield failure_of


OVERFLOWS = {
    "openai chat": (error(400, "Too many messages", code="context_length_exceeded"), None),
    "openai responses": (error(400, "Your input exceeds the context window of this model."), None),
    "openai limit": (
        error(
            400, "Input tokens exceed the configured limit of 272000 tokens.", code="context_length_exceeded"
        ),
        272000,
    ),
    "anthropic": (error(400, "prompt is too long: 213462 tokens > 200000 maximum"), 200000),
    "anthropic with output": (
        error(400, "input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000"),
        200000,
    ),
    "gemini": (
        gemini(
            400, "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)."
        ),
        1048575,
    ),
    "openrouter": (error(400, "This endpoint's maximum context length is 131,072 tokens."), 131072),
    "openrouter passing one on": (
        error(
            400, "Provider returned error", metadata={"raw": json.dumps({"message": "prompt is too long"})}
        ),
        None,
    ),
    "vllm": (
        {"status": 400, "body": {"message": "This model's maximum context length is 8192 tokens."}},
        8192,
    ),
    "kimi": (error(400, "Invalid request: Your request exceeded model token limit: 262144"), 262144),
    "dashscope": (error(400, "InvalidParameter: Range of input length should be [1, 129024]"), 129024),
    "glm": (error(400, "Prompt 超长", code="1261"), None),
    "glm finish": ({"text": "Half", "finish": "model_context_window_exceeded"}, None),
    "llama.cpp": (error(400, "the request exceeds the available context size", n_ctx=4096), 4096),
    "llama.cpp midway": (midway(code=500, message="Context size has been exceeded."), None),
    "lm studio": (
        {"status": 400, "body": {"error": "Tokens to keep is greater than the context length (n_ctx: 4096)"}},
        4096,
    ),
    "ollama": ({"status": 400, "body": {"error": "the input length exceeds the context length"}}, None),
    "413": (error(413, "Request exceeds the maximum size", type="request_too_large"), None),
    "inside a 200": (error(200, "maximum context length is 32768 tokens", code=400), 32768),
}


@pytest.mark.parametrize(("reply", "window"), OVERFLOWS.values(), ids=OVERFLOWS)
def test_an_overflow_is_recognised_with_the_window_that_it_names(failure_of, reply, window):
    failure = failure_of(reply)
    assert (failure.kind, failure.window) == ("overflow", window)


QUOTA = "You exceeded your current quota, please check your plan and billing details."
MEANINGS = {
    "408": (error(408), "transient", "resume"),
    "409": (error(409), "transient", "resume"),
    "529": (error(529, "Overloaded", type="overloaded_error"), "transient", "Overloaded"),
    "a gateway's page": ({"status": 502, "body": "<html>Bad</html>"}, "transient", "an HTML page"),
    "tokens a minute": (error(429, "Too many tokens per minute"), "transient", "requests_per_minute"),
    "throttled as 400": (error(400, "Input token count per minute is too high"), "transient", "in a minute"),
    "never fits a minute": (
        error(413, "Request too large for m on tokens per minute (TPM): Limit 6000, Requested 9000"),
        "refused",
        "raise the account's limit",
    ),
    "openai no credit": (error(429, QUOTA, code="insufficient_quota"), "account", "add credit"),
    "dashscope throttle": (
        error(429, f"{QUOTA} See error-code#token-limit", code="insufficient_quota"),
        "transient",
        "in a minute",
    ),
    "dashscope no credit": (error(400, "Access denied", code="Arrearage"), "account", "add credit"),
    "gemini throttle": (gemini(429, QUOTA, status="RESOURCE_EXHAUSTED"), "transient", "current quota"),
    "gemini day": (
        gemini(429, QUOTA, details=[{"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]}]),
        "transient",
        "tomorrow",
    ),
    "gemini key": (gemini(400, "API key not valid."), "account", "correct the key"),
    "glm no credit": (error(429, "请充值", code="1113"), "account", "add credit"),
    "deepseek no credit": (error(402, "Insufficient Balance"), "account", "add credit"),
    "anthropic no credit": (error(400, "Your credit balance is too low"), "account", "add credit"),
    "openrouter max_tokens": (
        error(402, "More credits, or fewer max_tokens. You requested up to 65536, but can only afford 3284."),
        "account",
        "max_output to at most 3284",
    ),
    "glm moderation": (error(400, "敏感内容", code="1301"), "refused", "content filter"),
    "openrouter moderation": (
        error(403, "m requires moderation. Your input was flagged"),
        "refused",
        "reword",
    ),
    "filtered reply": ({"text": "Half", "finish": "content_filter"}, "refused", "content filter"),
    "mimo param": (
        error(400, "Param Incorrect", param="The reasoning_content must be passed back"),
        "refused",
        "Param Incorrect: The reasoning_content must be passed back",
    ),
    "mimo images": (error(404, "No endpoints found that support image input"), "images", "vision model"),
    "openai images": (error(400, "image_url is only supported by certain models."), "images", "vision"),
    "deepseek images": (error(400, "unknown variant `image_url`, expected `text`"), "images", "vision"),
    "llama.cpp images": (error(500, "image input is not supported - hint: mmproj"), "images", "vision"),
    "vllm images": (error(400, "Qwen3-8B is not a multimodal model"), "images", "vision"),
    "one bad image": (error(400, "You uploaded an unsupported image."), "refused", "unsupported image"),
    "vllm tools": (
        error(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        "refused",
        "start vLLM with --enable-auto-tool-choice and the model's --tool-call-parser",
    ),
    "llama.cpp tools": (error(500, "tools param requires --jinja flag"), "refused", "with --jinja"),
    "ollama tools": (error(400, "gemma:2b does not support tools"), "refused", "can call tools"),
    "no such model": (error(404, "Their\nreason"), "refused", "(Their reason); check the model name mock"),
    "a redirect": (error(308, headers={"Location": "/elsewhere"}), "refused", "has moved"),
    "outage inside a 200": (error(200, "Provider down", code=502), "transient", "Provider down"),
    "no credit inside a 200": (error(200, "Pay up", code=402), "account", "add credit"),
    "midway": (midway(message="Lost the upstream"), "transient", "while answering (Lost the upstream)"),
    "midway and final": (midway(message="Bad", type="invalid_request_error"), "refused", "another model"),
    "finish error": ({"text": "Half", "finish": "error"}, "transient", "resume"),
}


@pytest.mark.parametrize(("reply", "kind", "words"), MEANINGS.values(), ids=MEANINGS)
def test_an_error_gets_its_kind_and_its_fix(failure_of, reply, kind, words):
    failure = failure_of(reply)
    assert failure.kind == kind
    assert words in failure.en


@pytest.mark.parametrize(
    ("format", "reply", "kind"),
    [
        ("anthropic", error(400, "prompt is too long: 9 tokens > 8 maximum"), "overflow"),
        ("anthropic", {"events": [{"type": "error", "error": {"type": "overloaded_error"}}]}, "transient"),
        ("anthropic", {"text": "Half", "finish": "model_context_window_exceeded"}, "overflow"),
        ("anthropic", {"text": "Half", "finish": "max_tokens"}, "length"),
        ("anthropic", {"text": "Half", "finish": "refusal"}, "refused"),
        ("responses", {"text": "Half", "finish": "max_output_tokens"}, "length"),
        (
            "responses",
            {"events": [{"type": "error", "code": "insufficient_quota", "message": "No"}]},
            "account",
        ),
        (
            "responses",
            {
                "events": [
                    {"type": "response.failed", "response": {"error": {"code": "context_length_exceeded"}}}
                ]
            },
            "overflow",
        ),
    ],
)
def test_the_other_formats_failures_mean_the_same(failure_of, format, reply, kind):
    assert failure_of(reply, format).kind == kind


def test_a_glm_plan_key_on_the_standard_address_is_told_the_plans_address():
    model = model_at("https://open.bigmodel.cn/api/paas/v4")
    failure = failures.refused(model, 429, {"code": "1113", "message": "余额不足"}, {})
    assert failure.kind == "account"
    assert "https://open.bigmodel.cn/api/coding/paas/v4" in failure.en


@pytest.mark.parametrize(
    ("body", "headers", "seconds"),
    [
        ({}, {"retry-after": "Wed, 21 Oct 2015 07:28:30 GMT", "date": "Wed, 21 Oct 2015 07:28:00 GMT"}, 30),
        ([{"error": {"message": QUOTA, "details": [{"retryDelay": "36s"}]}}], {}, 36),
        *(({}, {"retry-after": odd}, None) for odd in ("soon", "-1", "nan", "inf", "")),
    ],
)
def test_the_wait_is_read_from_a_date_or_geminis_body_and_nonsense_is_ignored(body, headers, seconds):
    assert failures.refused(model_at("https://models.test"), 429, body, headers).retry_after == seconds


def test_a_key_or_header_that_the_provider_quotes_is_not_repeated(failure_of):
    failure = failure_of(
        error(400, f"{'x' * 270} hush-hush-token {KEY}"), headers={"X-A": "Bearer hush-hush-token"}
    )
    assert failure.said.endswith("*** ***")
    assert "hush" not in failure.en + failure.zh


FIELDS = ["error", "message", "detail", "code", "type", "param", "metadata", "raw", "details", "n_ctx"]
BODIES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.just("prompt is too long"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3)
        | inner.map(json.dumps)
    ),
    max_leaves=8,
)


@given(st.none() | st.integers(300, 599), BODIES, st.text())
def test_any_body_becomes_one_short_line(status, body, retry_after):
    failure = failures.refused(model_at("https://models.test"), status, body, {"retry-after": retry_after})
    assert len(failure.en.splitlines()) == 1
    assert len(failure.said) <= 300
    assert failure.window is None or failure.window > 0
