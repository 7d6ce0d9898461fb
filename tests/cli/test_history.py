"""Going back over a conversation from the command line, and typing to a run in the chat."""

import json
import os
import re
import threading

import pytest

from support.mock_model import step
from support.programs import DESKHAND, eventually, posix_only


@pytest.fixture
def chat(cli, model):
    import pexpect

    def spawn(*arguments):
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        arguments = [*DESKHAND[1:], *arguments]
        child = pexpect.spawn(DESKHAND[0], arguments, cwd=cli.work, env=environment, encoding="utf-8")
        cli.callback(child.close, force=True)

        def converse(*turns):
            for awaited, typed in turns:
                child.expect_exact(awaited, timeout=60)
                child.send(typed)

        return converse

    return spawn


def test_the_commands_work_by_the_numbers_that_show_prints(server, cli, model, work):
    model.script += [{"text": "Hi"}, step("write_file", path="a", content="1"), {"text": "Written"}]
    id = cli.json("run", "Hello").conversation
    assert cli("send", id, "Write").stdout == "Written\n"
    numbers = {text: number for number, text in re.findall(r"#(\d+) (?:> )?(\w+)", cli("show", id).stdout)}
    fork = cli("fork", id, numbers["Hi"]).stdout.strip()
    assert "Write" not in cli("show", fork).stdout

    assert cli("rewind", id, "--preview").stdout.split() == ["remove", "a"]
    assert cli("rewind", id, numbers["Write"], "--files").stdout == "Write\n"
    assert not (work / "a").exists()
    assert ("Written" in cli("show", id).stdout, "Written" in cli("show", id, "--json").stdout) == (
        False,
        True,
    )

    model.script += [{"text": "Bonjour"}]
    assert cli("retry", id, "--edit", "Salut").stdout == "Bonjour\n"
    assert "> Salut" in cli("export", id).stdout
    cli("export", id, "--output", "out.json")
    assert json.loads((work / "out.json").read_text())["version"] == 1
    assert cli("export", id, "--output", "out.json").returncode == 1

    assert cli("delete", fork, numbers["Hi"]).returncode == 0
    assert "has no message" in cli("delete", fork, numbers["Hi"]).stderr
    cli("clear", id)
    assert cli("show", id).stdout == "The conversation was cleared.\n"


def test_a_message_sent_for_later_is_followed_into_its_own_run(cli, model):
    model.script += [step("ask_user", question="Which?"), {"text": "First"}, {"text": "Second"}]
    waiting = cli.json("run", "Go")
    assert "after this run" in cli("send", waiting.conversation, "Then this", "--later").stderr
    cli("answer", waiting[-1]["id"], "That")
    assert cli("resume", waiting.conversation).stdout == "First\nSecond\n"


def test_a_cut_reply_its_retry_a_goal_and_a_compaction_are_told_in_words(cli, model):
    model.script += [{"text": "Half a", "cut": True}, {"text": "Whole. " * 2000}]
    verdicts = (f'{{"answer": {met}, "confidence": 1, "reason": "So it is"}}' for met in ("false", "true"))
    model.asides += [{"text": verdict} for verdict in verdicts]
    told = cli("run", "/goal Be whole").stderr
    order = (
        "Goal: Be whole",
        "Half a",
        "cut short",
        "trying again",
        "not met yet (round 1): So it",
        "Goal met",
    )
    assert re.search(".*".join(map(re.escape, order)), told, re.DOTALL)
    compacting = cli("run", "/compact", "--conversation", cli.json("list")[0]["id"]).stderr
    assert re.search(r"Compacting.*\nCompacted from [\d,]+ to [\d,]+ tokens", compacting)


@posix_only
def test_a_budget_asks_on_a_terminal_and_names_the_commands_elsewhere(chat, cli):
    paused = cli("run", "Go", "--token-budget", "10")
    assert paused.returncode == 3
    assert re.search(r"this run's budget of 10 tokens.*\n.*deskhand approve", paused.stderr)
    chat("run", "Go", "--token-budget", "10")(("as much again? [y/n]", "y\r"), ("Done.", ""))


@posix_only
@pytest.mark.parametrize("serving", [False, True])
def test_lines_typed_in_the_chat_steer_the_run_or_wait_for_it(chat, cli, model, serving, request):
    if serving:
        request.getfixturevalue("server")
    typed, replies = threading.Event(), [step("glob", pattern="*"), {"text": "Steered"}, {"text": "Followed"}]
    model.script = lambda _: typed.wait(60) and replies.pop(0)
    converse = chat()
    converse(("›", "Go\r"))
    eventually(lambda: model.requests)
    converse(("", "用中文"), ("»", "\r"), ("Queued for the next step", "/later Tidy\r"))
    converse(("Queued for after this run", "/mode plan\r"), ("will follow", ""))
    typed.set()
    converse(("Steered", ""), ("Followed", ""), ("Mode: plan", ""), ("›", "\x04"))
    asked = [json.dumps(body["messages"], ensure_ascii=False) for body in model.requests if body.get("tools")]
    assert [("用中文" in sent, "Tidy" in sent) for sent in asked] == [
        (False, False),
        (True, False),
        (True, True),
    ]


@posix_only
def test_a_line_finished_after_the_run_starts_the_next(chat, cli, model):
    begun, replies = threading.Event(), [{"text": "First"}, {"text": "Second"}]
    model.script = lambda _: begun.wait(60) and replies.pop(0)
    converse = chat()
    converse(("›", "Go\r"))
    eventually(lambda: model.requests)
    converse(("", "Slow"), ("»", ""))
    begun.set()
    eventually(lambda: cli.json("list")[0]["status"] == "done")
    converse(("", "ly\r"), ("First", ""), ("Second", ""), ("›", "\x04"))
    assert b"Slowly" in model.raw[-1]


@posix_only
def test_the_chat_goes_back_and_knows_the_backends_commands(chat, cli, model):
    model.script += [{"text": word} for word in ("Alpha", "Beta", "Gamma", "Delta")]
    converse = chat()
    converse(("›", "/retry\r"), ("no conversation yet", ""), ("›", "/help\r"), ("/goal", ""))
    converse(
        ("›", "One\r"), ("Alpha", ""), ("›", "/retry\r"), ("Beta", ""), ("›", "/edit Two\r"), ("Gamma", "")
    )
    converse(("›", "/fork\r"), ("Now in the fork", ""), ("›", "/rewind\r"), ("Rewound", ""), ("Two", "!\r"))
    converse(
        ("Delta", ""), ("›", "/compact\r"), ("Compacting", ""), ("›", "/model mine\r"), ("Model: mine", "")
    )
    converse(("›", "/export\r"), ("> Two!", ""), ("›", "/clear\r"), ("Cleared", ""), ("›", "\x04"))
    assert len(cli.json("list")) == 2
