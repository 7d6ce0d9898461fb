import os

import pytest

from deskhand.base.problems import Problem
from support.mock_model import call, step
from support.programs import posix_only


def test_the_todo_list_is_logged_however_the_model_words_it(desk):
    items = ["Read", {"content": "Edit", "status": "in_progress"}, {"text": "Test", "status": "done"}]
    logged = desk.run(step("todo", items=items)).of("todo_list")[0]["items"]
    assert [tuple(item.values()) for item in logged] == [
        ("Read", "pending"),
        ("Edit", "active"),
        ("Test", "done"),
    ]


def test_questions_wait_in_turn_even_in_auto_mode(desk):
    fields = [{"name": "copies", "type": "number"}]
    calls = [
        call("ask_user", question="Colour?", choices=["red"]),
        call("ask_user", question="Form", fields=fields),
    ]
    run = desk.run({"calls": calls}, mode="auto")
    assert run[-1]["request"]["choices"] == ["red"]
    with pytest.raises(Problem, match="is a question"):
        desk.answer(run)
    run = desk.answer(run, text="蓝色")
    assert run[-1]["request"]["fields"][0]["type"] == "number"
    desk.answer(run, values={"copies": 2})
    assert desk.model.results() == ["The user answered: 蓝色", 'The user answered: {"copies":2}']


def test_system_and_process_information_is_real(desk):
    assert f"{os.cpu_count()} cores" in desk.call("system_info")["text"]
    assert f"\n{os.getpid()}\t" in desk.call("list_processes", limit=500)["text"]


def test_both_agents_files_join_the_prompt_and_changes_follow(desk, home):
    home.instructions.write_text("Always be brief.")
    (desk.work / "AGENTS.md").write_bytes("提交前运行测试。\r\n".encode("gbk"))
    conversation = desk.run().conversation
    system = desk.model.requests[0]["messages"][0]["content"]
    assert "Always be brief." in system
    assert "提交前运行测试。" in system

    desk.run(conversation=conversation, prompt="Again")
    assert desk.model.requests[1]["messages"][-1]["content"] == "Again"
    home.instructions.unlink()
    desk.run(conversation=conversation)
    assert "removed their instructions" in desk.model.requests[2]["messages"][-1]["content"]


@posix_only
def test_an_agents_file_that_links_outside_is_not_read(desk, tmp_path):
    (tmp_path / "key").write_text("private key")
    (desk.work / "AGENTS.md").symlink_to(tmp_path / "key")
    desk.run()
    assert b"private key" not in desk.model.raw[0]


def test_an_oversized_agents_file_is_refused(desk):
    (desk.work / "AGENTS.md").write_text("x" * 200_000)
    with pytest.raises(Problem, match="at most 128 KB"):
        desk.run()


def test_a_message_sent_while_a_question_waits_answers_it(desk):
    run = desk.run(step("ask_user", question="Colour?"))
    assert desk.run(prompt="blue", conversation=run.conversation).status == "done"
    assert desk.model.results() == ["The user answered: blue"]
