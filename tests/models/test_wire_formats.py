import base64
import json
from itertools import pairwise

import pytest

from support import provider_demands as demands
from support.mock_model import call, step, unmarked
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
    raw = [unmarked(request) for request in desk.model.raw]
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


def test_the_calls_of_a_stream_that_ends_early_never_run(desk, wire):
    cut = {"text": "Half an ans", **step("write_file", path="x", content="x"), "cut": True}
    run = desk.run(cut, {"text": "Whole"})
    assert (run.status, run.of("assistant_message")[-1]["text"]) == ("done", "Whole")
    assert not (desk.work / "x").exists()
    assert desk.model.raw[0] == desk.model.raw[1]


def test_the_calls_of_a_reply_cut_by_the_output_limit_never_run(desk, wire):
    reason = {"chat": "length", "responses": "max_output_tokens", "anthropic": "max_tokens"}[wire]
    assert desk.run({**step("write_file", path="x", content="x"), "finish": reason}).results == []
    assert not (desk.work / "x").exists()


def test_a_run_goes_through_ollama_s_own_format(desk, home):
    home.settings.write_text(f'[providers.ollama]\nbase_url = "{desk.model.url}"\nformat = "ollama"\n')
    (desk.work / "a.txt").write_text("first 文件")
    assert desk.run(step("read_file", path="a.txt"), model="ollama/qwen3").status == "done"
    assert "first 文件" in desk.model.results()[0]


def test_deskhand_s_own_tools_suit_the_strictest_providers(desk):
    desk.model.demands += [demands.tool_list, demands.plain_schemas]
    assert desk.run(model="via-chat/kimi-k3").status == "done"
