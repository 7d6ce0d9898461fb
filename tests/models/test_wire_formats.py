import base64
import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.models.sse import EventSplitter
from support.mock_model import call, step
from support.pictures import picture, upload


def test_text_reasoning_parallel_calls_and_usage_make_the_round_trip(desk, wire):
    (desk.work / "a.txt").write_text("first 文件")
    (desk.work / "b.txt").write_text("second file")
    calls = [call("read_file", path="a.txt"), call("read_file", path="b.txt")]
    run = desk.run(
        {"thinking": "I should read both", "text": "Reading.", "calls": calls}, {"text": "Both read"}
    )

    first, last = run.of("assistant_message")
    assert (first["thinking"], first["text"], last["text"]) == ("I should read both", "Reading.", "Both read")
    assert [json.loads(c["arguments"]) for c in first["calls"]] == [{"path": "a.txt"}, {"path": "b.txt"}]
    assert [first["usage"][name] for name in ("input", "cached", "output")] == [100, 40, 10]
    sent = desk.model.raw[-1].decode()
    assert all(text in sent for text in ("first 文件", "second file", "I should read both"))


def test_images_reach_the_model_from_the_user_and_from_tools(desk, wire):
    (desk.work / "b.png").write_bytes(picture((9, 9)))
    desk.run(step("read_file", path="b.png"), attachments=[upload("a.png", picture())])
    assert base64.b64encode(picture()) in desk.model.raw[0]
    assert base64.b64encode(picture((9, 9))) in desk.model.raw[1]


def test_each_request_is_the_one_before_plus_a_tail(desk, wire):
    run = desk.run(
        {"thinking": "Hm", **step("glob", pattern="*")}, step("todo", items=["x"]), {"text": "One"}
    )
    (desk.work / "AGENTS.md").write_text("Be brief")
    desk.run({"text": "Two"}, conversation=run.conversation, mode="plan")
    raw = desk.model.raw
    assert len(raw) == 4
    assert all(later.startswith(earlier.removesuffix(b"]}")) for earlier, later in pairwise(raw))
    assert b"Be brief" in raw[-1]


@pytest.mark.parametrize("other", ["chat", "responses", "anthropic"])
def test_a_conversation_moves_to_another_model_without_its_private_reasoning(desk, wire, other):
    run = desk.run({"thinking": "private thought", **step("glob", pattern="*")}, {"text": "One"})
    assert desk.run(conversation=run.conversation, model=f"via-{other}/another").status == "done"
    assert b"private thought" not in desk.model.raw[-1]


def test_broken_calls_go_back_as_errors_in_a_history_that_is_still_accepted(desk, wire):
    calls = [
        {"name": "read_file", "arguments": '{"path": "a.txt', "id": "functions.read_file:0"},
        {"name": "no such tool!", "arguments": {}, "id": "same"},
        {"name": "read_file", "arguments": "[1]", "id": "same"},
        {"name": "read_file", "arguments": {"file": "a.txt"}, "id": ""},
        {"name": "reed_file", "arguments": ""},
    ]
    run = desk.run({"thinking": "Hm", "calls": calls}, {"calls": calls[1:2]})
    assert run.status == "done"
    texts = [result["text"] for result in run.results]
    assert "not valid JSON" in texts[0]
    assert "Unknown tool" in texts[1]
    assert "path: Field required" in texts[3]
    assert "Did you mean read_file" in texts[4]


def test_a_stream_that_ends_early_is_no_answer_and_its_calls_never_run(desk, wire):
    run = desk.run({"text": "Half an ans", **step("write_file", path="x", content="x"), "cut": True})
    assert "broke off" in run.problem
    assert run.of("assistant_message")[0]["cut"]
    assert not (desk.work / "x").exists()

    assert desk.resume(run, {"text": "Whole"}).status == "done"
    assert desk.model.raw[0] == desk.model.raw[1]


def test_a_reply_cut_by_the_output_limit_is_no_answer(desk, wire):
    reason = {"chat": "length", "responses": "max_output_tokens", "anthropic": "max_tokens"}[wire]
    run = desk.run({**step("write_file", path="x", content="x"), "finish": reason})
    assert reason in run.problem
    assert not (desk.work / "x").exists()


def test_an_error_inside_a_stream_is_reported(desk, wire):
    run = desk.run({"events": [{"type": "error", "error": {"message": "Overloaded"}}]})
    assert "Overloaded" in run.problem


def test_an_empty_reply_is_no_answer(desk, wire):
    assert "empty answer" in desk.run({"text": " "}).problem


@pytest.mark.parametrize("index", [None, 0], ids=["no index", "always zero"])
def test_parallel_calls_are_told_apart_by_id(desk, index):
    def piece(**fields):
        return {"choices": [{"delta": {"tool_calls": [{"index": index, **fields}]}}]}

    events = [
        piece(id="a", function={"name": "glob", "arguments": '{"pattern":'}),
        piece(id="", function={"arguments": '"*.a"}'}),
        piece(id="b", function={"name": "glob", "arguments": {"pattern": "*.b"}}),
        {"choices": [{"delta": {}, "finish_reason": "stop"}]},
        {"choices": None},
    ]
    run = desk.run({"events": events})
    assert [result["title"]["en"] for result in run.results] == [
        "Looked for files *.a",
        "Looked for files *.b",
    ]


@given(
    st.lists(st.text("ab文 {}:", min_size=1).map(str.strip), max_size=6),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(1, 20),
)
def test_events_are_the_same_however_the_network_splits_them(texts, line_end, size):
    stream = (
        "".join(f": comment\nevent: x\ndata: {text}\n\n" for text in texts).replace("\n", line_end).encode()
    )
    splitter = EventSplitter()
    events = [event for at in range(0, len(stream), size) for event in splitter.feed(stream[at : at + size])]
    assert [event.decode() for event in events + splitter.finish()] == texts
