"""The ways in which providers' streams depart from their formats."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.models.markup import ThinkTags
from deskhand.models.sse import EventSplitter, LineSplitter
from deskhand.protocol.messages import Usage
from support.talk import FORMATS, LOOK, chunk, piece, streamed

OSLO, ROME = '{"city":"Oslo"}', '{"city":"Rome"}'
TEXT_CALL = '<tool_call>\n{"name": "weather", "arguments": {"city": "Oslo"}}\n</tool_call>'


def cities(reply):
    return [json.loads(call.arguments)["city"] for call in reply.calls]


@pytest.mark.parametrize("together", [True, False])
def test_gemini_omits_the_index_of_parallel_calls(talk, together):
    calls = [{"id": a[9:13], "function": {"name": "weather", "arguments": a}} for a in (OSLO, ROME)]
    events = [chunk(tool_calls=calls)] if together else [chunk(tool_calls=[call]) for call in calls]
    assert cities(talk.ask(streamed(*events))) == ["Oslo", "Rome"]


def test_ollama_numbers_every_call_zero(talk):
    events = [piece("weather", OSLO, index=0, id="a"), piece("weather", ROME, index=0, id="b")]
    assert cities(talk.ask(streamed(*events))) == ["Oslo", "Rome"]


@pytest.mark.parametrize("id", [{}, {"id": ""}, {"id": None}], ids=["absent", "empty", "null"])
def test_calls_without_ids_are_told_apart_and_given_some(talk, id):
    reply = talk.ask(streamed(piece("weather", OSLO, **id), piece("weather", ROME, **id)))
    assert cities(reply) == ["Oslo", "Rome"]
    assert [call["id"] for call in talk.said()[0]["tool_calls"]] == [call.id for call in reply.calls]


def test_dashscope_continues_a_call_with_an_empty_id(talk):
    events = [piece("weather", OSLO[:5], index=0, id="a"), piece("", OSLO[5:], index=0, id="")]
    reply = talk.ask(streamed(*events, piece("", "", index=0, id="")))
    assert (cities(reply), reply.calls[0].id) == (["Oslo"], "a")


def test_a_name_repeated_in_every_piece_opens_no_call(talk):
    parts = ['{"city":', '{"a":1}', "}", ""]
    assert cities(talk.ask(streamed(*(piece("weather", part, index=0) for part in parts)))) == [{"a": 1}]


def test_vllm_starts_arguments_empty_and_calls_may_interleave(talk):
    opened = [piece("weather", "", index=index, id=id) for index, id in enumerate("ab")]
    events = [
        piece(None, text, index=index)
        for at in (0, 8)
        for index, text in enumerate((OSLO[at : at + 8], ROME[at : at + 8]))
    ]
    assert cities(talk.ask(streamed(*opened, *events))) == ["Oslo", "Rome"]


def test_llama_cpp_sends_arguments_as_an_object(talk):
    assert cities(talk.ask(streamed(piece("weather", {"city": "Oslo"}, index=0, id="a")))) == ["Oslo"]


@pytest.mark.parametrize("format", FORMATS)
def test_broken_arguments_are_kept_for_the_error_but_never_sent_back(talk, format):
    reply = talk.use(format=format).ask({"calls": [{"name": "weather", "arguments": '{"city": "Os'}]})
    assert reply.calls[0].arguments == '{"city": "Os'
    assert "Os" not in json.dumps(talk.request())


@pytest.mark.parametrize(
    "text", [TEXT_CALL, '[TOOL_REQUEST]{"name":"weather","arguments":{"city":"Oslo"}}[END_TOOL_REQUEST]']
)
def test_lm_studio_leaves_unparsed_calls_in_the_text(talk, text):
    reply = talk.use("lmstudio/qwen3").ask({"text": f"Let me look.\n{text}\n{text}\n"})
    assert (reply.text, cities(reply)) == ("Let me look.", ["Oslo", "Oslo"])


@pytest.mark.parametrize(
    "text",
    [
        TEXT_CALL.removesuffix("</tool_call>"),
        TEXT_CALL.replace("}}", "}"),
        TEXT_CALL.replace("weather", "unknown"),
        TEXT_CALL.replace('{"city": "Oslo"}', '"Oslo"'),
        f"{TEXT_CALL}\nis how a call looks.",
        f"{TEXT_CALL}\n<tool_call>\n{{",
        f"The file says {TEXT_CALL}",
        f"```\n{TEXT_CALL}",
        "<tool_call>" + "[" * 5000,
    ],
    ids=range(9),
)
def test_text_that_is_not_plainly_a_whole_call_stays_text(talk, text):
    reply = talk.ask({"text": text})
    assert (reply.text, reply.calls) == (text, [])


def test_a_call_quoted_by_a_model_whose_calls_are_always_parsed_stays_text(talk):
    assert talk.use("gemini/gemini-3-pro").ask({"text": TEXT_CALL}).calls == []


def test_finish_reason_stop_can_accompany_calls(talk):
    assert cities(talk.ask(LOOK | {"finish": "stop"})) == ["Oslo"]


@pytest.mark.parametrize("choices", [[], None])
def test_the_usage_chunk_has_no_choices(talk, choices):
    last = {"choices": choices, "usage": {"prompt_tokens": 7, "completion_tokens": 2}}
    assert talk.ask({"events": [chunk("stop", content="Hi"), last]}).usage == Usage(input=7, output=2)


def test_a_finished_answer_stands_when_the_connection_breaks_before_its_usage(talk):
    reply = talk.ask({"events": [chunk("stop", content="Hi")], "reset": True})
    assert (reply.text, reply.usage) == ("Hi", None)


ERROR = {"error": {"code": 502, "message": "Upstream broke"}}


@pytest.mark.parametrize(
    "reply",
    [
        {"status": 200, "body": ERROR},
        {"status": 200, "body": [ERROR]},
        {"status": 200, "body": {"choices": [{"message": {"content": "Half"}, **ERROR}]}},
        {"events": [chunk(content="Half"), chunk("error") | ERROR]},
        {"events": [chunk("stop", content="Half"), ERROR]},
    ],
)
def test_openrouter_reports_errors_inside_a_200(talk, reply):
    failure = talk.failure(reply)
    assert (failure.said, failure.kind) == ("Upstream broke", "transient")


def test_openrouter_sends_comments(talk):
    comment = b": OPENROUTER PROCESSING\n\n"
    assert talk.ask(streamed(comment, chunk(content="A"), comment, chunk(content="B"))).text == "AB"


@pytest.mark.parametrize("format", FORMATS)
def test_an_error_inside_a_stream_is_reported(talk, format):
    event = {"type": "error", "error": {"message": "Overloaded"}}
    assert talk.use(format=format).failure({"events": [event]}).said == "Overloaded"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("end", ["cut", "reset"])
def test_a_stream_without_its_terminal_event_is_no_answer(talk, format, end):
    assert "broke off" in talk.use(format=format).failure({"text": "Half", **LOOK, end: True}).en


@pytest.mark.parametrize("format", FORMATS)
def test_a_reply_cut_by_the_output_limit_is_no_answer_but_its_usage_counts(talk, format):
    reason = {"responses": "max_output_tokens", "anthropic": "max_tokens"}.get(format, "length")
    failure = talk.use(format=format).failure(LOOK | {"finish": reason})
    assert (failure.kind, failure.usage.input, failure.usage.output) == ("length", 100, 10)


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_reply_is_no_answer(talk, format):
    assert "empty answer" in talk.use(format=format).failure({"text": " "}).en


WHOLE = {
    "chat": {
        "choices": [
            {
                "message": {
                    "reasoning_content": "Hm",
                    "content": "Looking",
                    "tool_calls": [{"function": {"name": "weather", "arguments": a}} for a in (OSLO, ROME)],
                }
            }
        ],
        "usage": {"prompt_tokens": 7},
    },
    "responses": {
        "status": "completed",
        "error": None,
        "output": [
            {"type": "reasoning", "summary": [{"text": "Hm"}]},
            {"type": "message", "content": [{"type": "output_text", "text": "Looking"}]},
            *({"type": "function_call", "name": "weather", "arguments": a} for a in (OSLO, ROME)),
        ],
        "usage": {"input_tokens": 7},
    },
    "anthropic": {
        "type": "message",
        "content": [
            {"type": "thinking", "thinking": "Hm", "signature": "s"},
            {"type": "text", "text": "Looking"},
            *({"type": "tool_use", "name": "weather", "input": json.loads(a)} for a in (OSLO, ROME)),
        ],
        "usage": {"input_tokens": 7},
    },
    "ollama": {
        "message": {
            "thinking": "Hm",
            "content": "Looking",
            "tool_calls": [
                {"function": {"name": "weather", "arguments": json.loads(a)}} for a in (OSLO, ROME)
            ],
        },
        "done": True,
        "prompt_eval_count": 7,
    },
}


@pytest.mark.parametrize("format", FORMATS)
def test_a_server_may_answer_without_streaming(talk, format):
    reply = talk.use(format=format).ask({"status": 200, "body": WHOLE[format]})
    assert (reply.thinking, reply.text, cities(reply), reply.usage.input) == (
        "Hm",
        "Looking",
        ["Oslo", "Rome"],
        7,
    )
    assert talk.shown == [("thinking", "Hm"), ("text", "Looking")]


@pytest.mark.parametrize("format", ["chat", "ollama"])
def test_think_tags_left_in_the_text_become_thinking(talk, format):
    reply = talk.use(format=format).ask({"text": "\n<think>Is 1 < 2? Yes</think>\n\nA <think> tag"})
    assert (reply.thinking, reply.text) == ("Is 1 < 2? Yes", "A <think> tag")
    assert "".join(text for stream, text in talk.shown if stream == "text") == reply.text


def test_thinking_whose_opening_tag_was_in_the_prompt_is_found(talk):
    reply = talk.ask({"text": "Cold, I guess.\n</think>\n\nCold."})
    assert (reply.thinking, reply.text) == ("Cold, I guess.", "Cold.")
    for text in ("Close it with </think> there.", "```\n</think>\n```", "Like\n<think>\na\n</think>\nthis"):
        assert talk.ask({"text": text}).text == text


def test_thinking_that_never_closes_is_no_answer(talk):
    assert "empty answer" in talk.failure({"text": "<think>On and on</th"}).en


@given(st.lists(st.sampled_from(["<think>", "</think>", "<", "</th", " ", "\n", "a"])), st.integers(1, 9))
def test_thinking_is_the_same_however_its_tags_are_split(parts, size):
    whole, text, thinking = "".join(parts), [], []
    tags = ThinkTags(text.append, thinking.append)
    for at in range(0, len(whole), size):
        tags.feed(whole[at : at + size])
    tags.flush()
    if whole.lstrip().startswith("<think>"):
        inside, _, after = whole.lstrip().removeprefix("<think>").partition("</think>")
        assert ("".join(thinking), "".join(text).lstrip()) == (inside, after.lstrip())
    else:
        assert ("".join(thinking), "".join(text)) == ("", whole)


@given(
    st.lists(st.text("ab文 {}:", min_size=1).map(str.strip).filter(bool), max_size=6),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(1, 20),
)
def test_events_are_the_same_however_the_network_splits_them(texts, line_end, size):
    def split(splitter, text):
        stream = text.replace("\n", line_end).encode()
        events = [
            event for at in range(0, len(stream), size) for event in splitter.feed(stream[at : at + size])
        ]
        return [event.decode().strip() for event in events + splitter.finish()]

    assert (
        split(EventSplitter(), "".join(f": comment\nevent: x\ndata: {text}\n\n" for text in texts)) == texts
    )
    assert split(LineSplitter(), "\n".join(texts)) == texts
    assert list(map(json.loads, split(EventSplitter(), " " + json.dumps(texts, indent=1)))) == [texts]
