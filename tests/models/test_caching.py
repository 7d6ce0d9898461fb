"""Requests keep providers' caches warm, and usage says how well."""

from itertools import pairwise

import pytest

from deskhand.protocol.messages import Usage
from support.mock_model import call
from support.provider_demands import breakpoints
from support.talk import FORMATS, LOOK, chunk

CLAUDES = [
    ("anthropic/claude-opus-5-5", "anthropic"),
    ("any/model", "anthropic"),
    ("openrouter/anthropic/claude-opus-5.5", "chat"),
]


@pytest.mark.parametrize(("model", "format"), [*CLAUDES, *(("any/model", format) for format in FORMATS)])
def test_apart_from_its_breakpoints_each_request_is_the_one_before_plus_a_tail(talk, model, format):
    talk.use(model, format)
    for reply in ({"thinking": "Hm", **LOOK}, {"text": 'Quoting "}]}'}, LOOK):
        talk.ask(reply)
    talk.use(model, format).ask()
    assert talk.only_grew()


@pytest.mark.parametrize(("model", "format"), CLAUDES)
def test_anthropic_s_four_breakpoints_find_the_last_cache_even_past_the_20_block_lookback(
    talk, model, format
):
    talk.use(model, format)
    for reply in (LOOK, {"calls": [call("weather")] * 30}, {"text": "Cold"}, LOOK):
        talk.ask(reply)
    marks = [breakpoints(request) for request in talk.mock.requests]
    system = 1
    assert all(system in marked and marked[-1] == blocks - 1 for marked, blocks in marks)
    assert all(earlier[-1] in later for (earlier, _), (later, _) in pairwise(marks))


def test_a_request_that_is_made_once_does_not_pay_for_a_cache_write(talk):
    talk.history.tools = []
    assert breakpoints(talk.use(format="anthropic").request())[0] == []


def test_other_models_through_openrouter_get_no_breakpoints(talk):
    assert breakpoints(talk.use("openrouter/qwen/qwen3").request())[0] == []


def test_anthropic_s_prompt_size_is_the_sum_of_its_three_counts(talk):
    assert talk.use(format="anthropic").ask().usage == Usage(
        input=100, cached=40, cache_written=10, output=10
    )


@pytest.mark.parametrize(
    ("model", "format", "sent"),
    [
        ("openai/gpt-5", "responses", True),
        ("openai/gpt-5", "chat", True),
        ("gemini/gemini-3-pro", "chat", False),
    ],
)
def test_openai_routes_its_cache_by_the_conversation_s_key(talk, model, format, sent):
    talk.history.key = "conversation"
    assert talk.use(model, format).request().get("prompt_cache_key") == ("conversation" if sent else None)


def test_openai_reports_cache_reads_and_writes_in_the_details(talk):
    details = {"cached_tokens": 5, "cache_write_tokens": 2}
    usage = {"prompt_tokens": 9, "prompt_tokens_details": details}
    chat = talk.ask({"events": [chunk("stop", content="Hi"), {"usage": usage}]})
    usage = {"input_tokens": 9, "input_tokens_details": details}
    events = [
        {"type": "response.output_text.delta", "delta": "Hi"},
        {"type": "response.completed", "response": {"usage": usage}},
    ]
    responses = talk.use(format="responses").ask({"events": events})
    assert chat.usage == responses.usage == Usage(input=9, cached=5, cache_written=2)


def test_deepseek_reports_prompt_cache_hit_tokens(talk):
    usage = {"prompt_tokens": 9, "prompt_cache_hit_tokens": 5, "prompt_cache_miss_tokens": 4}
    assert talk.ask({"events": [chunk("stop", content="Hi") | {"usage": usage}]}).usage == Usage(
        input=9, cached=5
    )


def test_usage_sometimes_sits_in_the_choice(talk):
    usage = {"prompt_tokens": 9, "completion_tokens": 1, "cached_tokens": 5}
    event = {"choices": [{"delta": {"content": "Hi"}, "finish_reason": "stop", "usage": usage}]}
    assert talk.ask({"events": [event]}).usage == Usage(input=9, cached=5, output=1)


def test_gemini_counts_its_thinking_only_in_the_total(talk):
    usage = {"prompt_tokens": 9, "completion_tokens": 1, "total_tokens": 50}
    assert talk.ask({"events": [chunk("stop", content="Hi") | {"usage": usage}]}).usage.output == 41
