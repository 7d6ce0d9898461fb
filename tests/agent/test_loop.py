import json
import time

import pytest

from deskhand.agent.tool import Result, Title, Tool
from deskhand.agent.toolbox import Toolbox, Toolset
from deskhand.base.problems import Conflict, Problem
from support.mock_model import call, step
from support.pictures import picture, upload
from support.programs import is_running, pids_in, posix_only


def test_the_log_is_numbered_without_gaps_and_holds_all_that_was_shown(desk):
    run = desk.run(step("write_file", path="a.txt", content="a"), step("read_file", path="a.txt"))
    log = desk.log(run.conversation)
    assert [event["number"] for event in log] == list(range(1, len(log) + 1))
    assert log == [frame for frame in run if frame["type"] != "delta"]
    assert len(log.of("tool_started")) == 1


def test_deltas_add_up_to_the_message_and_are_coalesced(desk):
    run = desk.run({"text": "word ", "repeat": 5000})
    assert "".join(delta["text"] for delta in run.of("delta")) == "word " * 5000
    assert len(run.of("delta")) < 500


def test_the_step_limit_pauses_with_an_offer_to_continue(desk):
    run = desk.run(*[step("glob", pattern="*")] * 5, max_steps=2)
    assert run[-1]["request"] == {"kind": "step_limit", "steps": 2}
    assert len(desk.model.requests) == 2
    run = desk.answer(run)
    assert (run.status, len(desk.model.requests)) == ("waiting", 4)
    assert desk.resume(run).status == "done"


def test_declining_to_continue_stops_the_run(desk):
    assert desk.answer(desk.run(step("glob", pattern="*"), max_steps=1), accept=False).status == "stopped"


def test_reads_run_side_by_side_and_a_broken_tool_or_toolset_spoils_nothing(desk):
    import asyncio

    barrier = asyncio.Barrier(3)

    class Meet(Tool):
        def title(self, workspace):
            return Title("Meet", "Met", "会合")

        async def run(self, context):
            if await asyncio.wait_for(barrier.wait(), 20) == 0:
                raise RuntimeError("a bug")
            return Result("met")

    desk.local.runs.toolbox = Toolbox([Toolset(lambda: 1 / 0), Toolset(lambda: [Meet])])
    run = desk.run({"calls": [call("meet")] * 3})
    assert (run.status, sorted(run.outcomes)) == ("done", ["error", "ok", "ok"])


def test_reads_and_changes_keep_their_order(desk):
    (desk.work / "a.txt").write_text("one")
    read = call("read_file", path="a.txt")
    desk.run({"calls": [read, call("edit_file", path="a.txt", old="one", new="two"), read]})
    assert desk.model.results()[::2] == ["one", "two"]


def test_stop_while_streaming_keeps_what_was_shown_and_the_history_valid(desk, wire):
    hanging = {"thinking": "Hm", "text": "Half of it", **step("glob", pattern="*"), "hang": True}
    run = desk.run(hanging, until=lambda frame: frame.get("stream") == "text")
    log = desk.stop(run)
    assert log.status == "stopped"
    assert [(m["text"], m["cut"], m["calls"]) for m in log.of("assistant_message")] == [
        ("Half of it", True, [])
    ]
    assert desk.run(conversation=run.conversation).status == "done"
    assert b"Half of it" in desk.model.raw[-1]


@posix_only
def test_stop_ends_the_whole_process_tree_and_answers_every_call(desk, wire):
    desk.trust()
    tree = "sleep 60 & echo $! >>pids; (setsid sleep 60 & echo $! >>pids); echo $$ >>pids; echo begun; wait"
    calls = [call("shell", command=tree), call("write_file", path="never", content="")]
    run = desk.run({"calls": calls}, mode="auto", until=lambda frame: frame.get("stream") == "output")
    pids = pids_in(desk.work / "pids", 3)
    log = desk.stop(run)
    assert not any(map(is_running, pids))
    assert log.outcomes == ["stopped", "stopped"]
    assert log.results[0]["text"].startswith("begun")
    assert not (desk.work / "never").exists()
    assert desk.run(conversation=run.conversation).status == "done"


@pytest.mark.parametrize("wire", ["anthropic"], indirect=True)
def test_stop_at_any_moment_leaves_a_conversation_that_goes_on(desk, wire):
    desk.trust()
    script = [
        {"thinking": "Hm", "calls": [call("glob", pattern="*"), call("append_file", path="n", content="x")]},
        {"text": "Now this", **step("shell", command="echo hi")},
        step("ask_user", question="More?"),
    ]
    for frames in range(1, 20):
        seen = iter(range(frames, 0, -1))
        desk.model.script.clear()
        run = desk.run(*script, mode="auto", until=lambda frame, seen=seen: next(seen) == 1)
        log = desk.stop(run)
        assert log.status == "stopped"
        assert len(log.results) == sum(len(message["calls"]) for message in log.of("assistant_message"))
        time.sleep(0.02)  # a request that was on its way may still take a reply
        desk.model.script.clear()
        assert desk.run(conversation=run.conversation).status == "done"
    assert desk.local.pending() == []


def test_a_message_typed_during_a_run_reaches_the_model_at_its_next_step(desk):
    slow = {"text": "Working on it, slowly", **step("glob", pattern="*"), "pace": 0.1}
    run = desk.run(slow, until=lambda frame: frame["type"] == "delta")
    desk.local.wait(desk.local.runs.steer(desk.local.account, run.conversation, "Also this"))
    log = desk.follow({"conversation": run.conversation, "after": 0})
    assert log.of("user_message")[1]["queued"] == log.of("message_queued")[0]["number"]
    assert [m["role"] for m in desk.model.requests[1]["messages"][-3:]] == ["assistant", "tool", "user"]


def test_a_second_run_is_refused_while_one_is_at_work(desk):
    run = desk.run({"text": "Busy", "hang": True}, until=lambda frame: frame["type"] == "delta")
    with pytest.raises(Conflict, match="still working"):
        desk.run(conversation=run.conversation)


def test_other_tools_are_found_in_both_languages_and_called_either_way(desk):
    for query, name in [
        ("rename a file", "move_file"),
        ("删除文件", "delete_file"),
        ("free memory", "system_info"),
    ]:
        assert json.loads(desk.call("find_tools", query=query)["text"].split("\n")[1])["name"] == name
    assert "list_processes" in desk.call("find_tools", query="zzz")["text"]
    desk.call("use_tool", name="append_file", arguments={"path": "a", "content": "1"})
    desk.call("use_tool", name="append_file", arguments='{"path": "a", "content": "2"}')
    desk.call("append_file", path="a", content="3")
    assert (desk.work / "a").read_text() == "123"


def test_the_first_request_is_small_and_lists_the_core_tools(desk):
    desk.run()
    names = {tool["function"]["name"] for tool in desk.model.requests[0]["tools"]}
    files, work = (
        {"read_file", "write_file", "edit_file", "glob", "grep"},
        {"shell", "python", "todo", "ask_user"},
    )
    assert names == files | work | {"find_tools", "use_tool"}
    assert len(desk.model.raw[0]) < 8000
    assert b"$ref" not in desk.model.raw[0]


def test_an_attached_file_is_read_without_asking(desk):
    run = desk.run(attachments=[upload("../报告 1.txt", b"attached text")])
    path = desk.model.requests[0]["messages"][-1]["content"].rpartition(" at ")[2].rstrip("]")
    assert desk.call("read_file", path=path, conversation=run.conversation)["text"] == "attached text"
    assert desk.call("read_file", path=path)["outcome"] == "denied"


def test_a_large_or_unusual_image_is_made_acceptable(desk):
    from PIL import Image

    run = desk.run(attachments=[upload("wide.bmp", picture((4000, 100), "BMP"))])
    kept = run.of("user_message")[0]["attachments"][0]
    assert kept["media_type"] == "image/png"
    folder = desk.local.account.folder / "conversations" / run.conversation
    assert Image.open(folder / kept["file"]).size == (2000, 50)


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        ({"prompt": "  "}, "empty"),
        ({"prompt": "x" * 1_000_001}, "longer than"),
        ({"workspace": "/no/such/folder"}, "no folder"),
        ({"conversation": "nothing"}, "no conversation"),
        ({"attachments": [upload("a.png", b"not a picture")]}, "damaged"),
        ({"attachments": [upload("a.txt", b"")] * 101}, "at most 100"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_nothing(desk, request_, said):
    with pytest.raises(Problem, match=said):
        desk.run(**request_)
    assert desk.local.conversations() == []
