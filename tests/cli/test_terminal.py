"""The CLI on a real pseudo-terminal."""

import os

import pytest

from support.mock_model import step
from support.programs import DESKHAND, eventually, posix_only

pytestmark = posix_only


@pytest.fixture
def terminal(cli):
    import pexpect

    def spawn(*arguments):
        environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        child = pexpect.spawn(
            DESKHAND[0],
            [*DESKHAND[1:], *arguments],
            cwd=cli.work,
            env=environment,
            encoding="utf-8",
            timeout=60,
        )
        cli.callback(child.close, force=True)
        return child

    return spawn


def converse(child, *turns):
    for awaited, typed in turns:
        child.expect_exact(awaited)
        child.send(typed)


def test_run_asks_on_the_terminal(terminal, model):
    fields = [{"name": "copies", "type": "number"}, {"name": "urgent", "type": "boolean"}]
    model.script += [
        step("shell", command="echo approved", unconfined=True),
        step("shell", command="echo denied", unconfined=True),
        step("ask_user", question="Colour?", choices=["red", "blue"]),
        step("ask_user", question="Details", fields=fields),
        {"text": "All finished"},
    ]
    child = terminal("run", "Do it")
    converse(child, ("y: once", "y\r"), ("y: once", "too risky\r"), ("Answer:", "2\r"))
    converse(child, ("copies:", "many\r"), ("copies:", "3\r"), ("[y/n]", "n\r"))
    child.expect_exact("All finished")
    assert child.wait() == 0
    approved, denied, colour, form = model.results()
    assert (approved, "too risky" in denied, colour[-4:]) == ("approved\n", True, "blue")
    assert form.endswith('{"copies":3,"urgent":false}')


def test_a_forms_fields_can_be_left_empty_and_an_empty_form_declines(terminal, model):
    form = step("ask_user", question="Who?", fields=[{"name": "nick"}, {"name": "age", "type": "number"}])
    model.script += [form, form, {"text": "All finished"}]
    child = terminal("run", "Do it")
    converse(child, ("nick:", "\r"), ("age:", "0\r"), ("nick:", "\r"), ("age:", "\r"), ("All finished", ""))
    assert model.results() == ['The user answered: {"age":0}', "The user chose not to answer."]


def test_chat_keeps_a_conversation_and_has_slash_commands_and_history(terminal, model, cli):
    model.script += [{"text": "First reply"}, {"text": "Endless", "hang": True}, {"text": "Third reply"}]
    child = terminal()
    converse(
        child, ("›", "你好\r"), ("First reply", ""), ("›", "again\r"), ("Endless", "\x03"), ("Stopped.", "")
    )
    converse(child, ("›", "/nope\r"), ("no command /nope", ""), ("›", "/mode plan\r"), ("Mode: plan", ""))
    converse(
        child, ("›", "/new\r"), ("New conversation", ""), ("›", "fresh\r"), ("Third reply", ""), ("›", "\x04")
    )
    assert child.wait() == 0
    assert b"First reply" in model.raw[1]
    assert b"First reply" not in model.raw[2]
    assert b"Mode: plan" in model.raw[2]
    assert len(cli.json("list")) == 2

    converse(terminal(), ("›", "\x1b[A"), ("fresh", "\r"), ("Done.", ""))


def test_a_prompt_notices_that_the_run_was_stopped_elsewhere(terminal, model, cli):
    model.script += [step("shell", command="echo", unconfined=True)]
    child = terminal("run", "Do it")
    child.expect_exact("y: once")
    cli("stop", cli.json("list")[0]["id"])
    child.expect_exact("Stopped.")
    assert child.wait() == 130


def test_closing_the_terminal_stops_a_chats_run(terminal, model, cli):
    model.script += [{"text": "Endless", "hang": True}]
    child = terminal()
    converse(child, ("›", "go\r"), ("Endless", ""))
    child.ptyproc.fileobj.close()
    eventually(lambda: not child.isalive())
    assert cli.json("list")[0]["status"] == "stopped"
