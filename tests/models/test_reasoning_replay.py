"""Each provider gets its reasoning back as it demands, whoever wrote the history."""

import json

import pytest

from deskhand.models.history import UserTurn
from deskhand.protocol.events import AssistantMessage
from support import provider_demands as demands
from support.provider_rules import require
from support.provider_streams import sign
from support.talk import LOOK, chunk, piece, streamed

THINKERS = ["deepseek/deepseek-v4-pro", "kimi/k3", "mimo/mimo-v2.5", "glm/glm-5", "gateway/x/Kimi-K2.6"]
CLAUDE = "anthropic/claude-opus-5-5"


def thought(text):
    return {"thinking": text, **LOOK}


@pytest.mark.parametrize("model", THINKERS)
def test_deepseek_kimi_mimo_and_glm_get_reasoning_content_in_all_later_requests(talk, model):
    talk.use(model).mock.demands.append(demands.thinking_back)
    for reply in (thought("First"), {"thinking": "Second", "text": "Cold"}, LOOK):
        talk.ask(reply)
    assert [message["reasoning_content"] for message in talk.said()] == ["First", "Second", " "]
    assert talk.only_grew()


@pytest.mark.parametrize("format", ["chat", "anthropic"])
@pytest.mark.parametrize("model", THINKERS)
def test_they_get_a_stand_in_for_turns_that_another_model_wrote(talk, model, format):
    talk.use(CLAUDE, "anthropic").ask(thought("Private"))
    talk.use(model, format).mock.demands.append(demands.thinking_back)
    assert "Private" not in json.dumps(talk.request())


def test_their_reasoning_outlives_a_compaction_since_it_is_not_signed(talk):
    talk.use(THINKERS[0]).ask(thought("First"))
    talk.history.rebased = 3
    assert talk.use(THINKERS[0]).said()[0]["reasoning_content"] == "First"


def test_a_host_that_refuses_the_stand_in_gets_none(talk):
    said = "'messages.2' : property 'reasoning_content' is unsupported"
    talk.mock.demands.append(lambda body: require("reasoning_content" not in json.dumps(body), said))
    talk.use("groq/moonshotai/kimi-k2-instruct")
    assert all(talk.ask(LOOK).calls for _ in range(3))
    assert talk.mock.refusals == [said]


def test_other_models_get_no_field_that_they_never_sent(talk):
    talk.use(THINKERS[0]).ask(thought("First"))
    assert set(talk.use("openai/gpt-4.1").said()[0]) == {"role", "content", "tool_calls"}


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_vllm_ollama_and_lm_studio_get_reasoning_back_in_the_field_that_they_used(talk, field):
    reply = talk.use("vllm/qwen3").ask(streamed(chunk(**{field: "Hm"}), piece("weather", "{}", id="a")))
    assert reply.thinking == talk.said()[0][field] == "Hm"


def test_thinking_that_came_in_tags_goes_back_in_tags(talk):
    talk.ask({"text": "<think>Hm</think>Looking", **LOOK})
    assert talk.said()[0]["content"] == "<think>Hm</think>\n\nLooking"


def test_ollama_gets_its_thinking_back_with_its_calls(talk):
    talk.use("ollama/qwen3", "ollama").ask(thought("Hm"))
    assert talk.said()[0]["thinking"] == "Hm"


def test_gemini_gets_its_thought_signatures_echoed(talk):
    talk.use("gemini/gemini-3-pro").mock.demands.append(demands.thought_signatures)
    signed = {"google": {"thought_signature": sign("a")}}
    talk.ask(streamed(piece("weather", "{}", id="a", extra_content=signed), piece("weather", "{}", id="b")))
    assert [call.get("extra_content") for call in talk.said()[0]["tool_calls"]] == [signed, None]


def test_gemini_gets_the_substitute_signature_for_foreign_history(talk):
    talk.ask(LOOK)
    talk.use("gemini/gemini-3-pro").mock.demands.append(demands.thought_signatures)
    assert talk.said()[0]["tool_calls"][0]["extra_content"]["google"]["thought_signature"] == demands.SKIP


def signed_through_openrouter():
    pieces = [{"text": "Let"}, {"text": " me", "signature": None}, {"signature": "sig"}]
    events = [
        chunk(reasoning=part.get("text"), reasoning_details=[{"type": "reasoning.text", "index": 0, **part}])
        for part in pieces
    ]
    encrypted = {"type": "reasoning.encrypted", "index": 0, "id": "too long " * 9, "data": "x"}
    return streamed(*events, chunk(reasoning_details=[encrypted]), piece("weather", "{}", id=encrypted["id"]))


def test_openrouter_gets_its_reasoning_details_back_joined(talk):
    reply = talk.use("openrouter/google/gemini-3-pro").ask(signed_through_openrouter())
    assert reply.thinking == "Let me"
    assert talk.said()[0]["reasoning_details"] == [
        {"type": "reasoning.text", "index": 0, "text": "Let me", "signature": "sig"},
        {"type": "reasoning.encrypted", "index": 0, "id": reply.calls[0].id, "data": "x"},
    ]


def test_claude_through_openrouter_recovers_from_a_refused_signature(talk):
    talk.use(f"openrouter/{CLAUDE}").ask(signed_through_openrouter())
    raw = json.dumps({"error": {"message": "messages.1.content.0: Invalid `signature` in `thinking` block"}})
    talk.ask(
        {"status": 400, "body": {"error": {"message": "Provider returned error", "metadata": {"raw": raw}}}}
    )
    assert [b"Let me" in request for request in talk.mock.raw] == [False, True, False]


def test_responses_gets_the_encrypted_content_of_the_finished_item_and_no_item_ids(talk):
    item = {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Hm"}]}
    call = {"type": "function_call", "id": "fc_1", "call_id": "a", "name": "weather", "arguments": "{}"}
    events = [
        {"type": "response.output_item.added", "item": item | {"encrypted_content": "partial"}},
        {"type": "response.output_item.done", "item": item | {"encrypted_content": sign("Hm")}},
        {"type": "response.output_item.done", "item": call},
        {"type": "response.completed", "response": {}},
    ]
    talk.use("openai/gpt-5", "responses").ask({"events": events})
    request = talk.request()
    assert request["include"] == ["reasoning.encrypted_content"]
    assert request["input"][1]["encrypted_content"] == sign("Hm")
    assert "id" not in request["input"][2]


def test_responses_recovers_when_another_account_cannot_decrypt_the_reasoning(talk):
    talk.use("openai/gpt-5", "responses").ask(thought("Hm"))
    said = "The encrypted content for item rs_1 could not be verified."
    talk.mock.demands.append(lambda body: require(body["input"][1]["type"] != "reasoning", said))
    assert talk.ask().text == "Done."
    assert talk.mock.refusals == [said]


def test_anthropic_gets_thinking_and_redacted_blocks_back_unmodified(talk):
    blocks = [
        {"type": "thinking", "thinking": " Hm\n", "signature": sign(" Hm\n")},
        {"type": "text", "text": "Looking"},
        {"type": "redacted_thinking", "data": "opaque"},
        {"type": "tool_use", "id": "a", "name": "weather", "input": {"city": "Oslo"}},
        {"type": "thinking", "thinking": "", "signature": sign("")},
    ]
    events = [{"type": "content_block_start", "index": n, "content_block": b} for n, b in enumerate(blocks)]
    talk.use(CLAUDE, "anthropic").ask({"events": [*events, {"type": "message_stop"}]})
    assert talk.said()[0]["content"] == blocks


@pytest.fixture
def claude(talk):
    talk.use(CLAUDE, "anthropic").mock.demands.append(demands.bound_signatures())
    talk.ask(thought("First"))
    talk.ask(thought("Second"))
    return talk


def thoughts(talk):
    return [
        block["thinking"] for message in talk.said() for block in message["content"] if "thinking" in block
    ]


def test_claude_keeps_its_signed_thinking_while_the_prefix_stands(claude):
    claude.history.turns += [AssistantMessage(model="other/model", text="From a fallback"), UserTurn("And?")]
    assert thoughts(claude.use(CLAUDE, "anthropic")) == ["First", "Second"]


def test_claude_loses_the_thinking_that_was_signed_under_another_prefix(claude):
    claude.history.system, claude.history.rebased = "Compacted", len(claude.history.turns)
    claude.use(CLAUDE, "anthropic").ask(thought("Third"))
    assert (thoughts(claude), claude.mock.refusals) == (["Third"], [])


def test_a_refused_signature_strips_the_thinking_once_and_for_later_runs_too(claude):
    claude.history.system = "Changed unnoticed"
    claude.use(CLAUDE, "anthropic").ask(thought("Third"))
    claude.ask(thought("Fourth"))
    assert thoughts(claude.use(CLAUDE, "anthropic")) == ["Third", "Fourth"]
    assert len(claude.mock.refusals) == 1
    assert claude.only_grew(since=3)


def test_a_refusal_that_stripping_does_not_cure_is_reported(claude):
    claude.mock.demands.append(lambda body: require(False, "Bad signature"))
    assert claude.failure().said == "Bad signature"
    assert len(claude.mock.refusals) == 2
