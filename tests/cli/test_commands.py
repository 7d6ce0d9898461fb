import json
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from support.mock_model import step
from support.pictures import picture
from support.programs import Server, is_running, pids_in, posix_only, read_until


@pytest.fixture(params=["alone", "with a backend"])
def either(request, cli, model):
    """The backend has no model of its own, so it can only use the terminal's."""
    if request.param == "with a backend":
        cli.enter_context(Server(cli, DESKHAND_MODEL="", OPENAI_API_KEY="", OPENAI_BASE_URL=""))
    return cli


def test_the_answer_goes_to_standard_output_and_progress_to_standard_error(either, model):
    (either.work / "a.png").write_bytes(picture())
    model.script += [
        {"text": "Writing it.", **step("write_file", path="a.txt", content="a\n")},
        {"text": "好了"},
    ]
    done = either("run", "-", "--attach", "a.png", input="From a pipe")
    assert (done.returncode, done.stdout) == (0, "好了\n")
    assert done.stderr.startswith("Writing it.\n✓ Wrote a.txt · +1 −0\nReceipt: 1 file changed")
    assert "  + a.txt\n  To undo: deskhand undo " in done.stderr
    assert b"image/png" in model.raw[0]

    (listed,) = either.json("list")
    assert (listed["title"], listed["status"]) == ("From a pipe", "done")
    assert all(event["conversation"] == listed["id"] for event in either.json("show", listed["id"]))
    assert "> From a pipe [a.png]" in either("show", listed["id"]).stdout
    assert either("run", "More", "--conversation", listed["id"]).stdout == "Done.\n"
    assert "好了" in model.raw[-1].decode()


@posix_only
def test_requests_are_answered_by_commands_and_the_run_resumes(either, model):
    model.script += [
        step("shell", command="echo $GREETING", unconfined=True),
        step("shell", command="echo no", unconfined=True),
        step("ask_user", question="Name?"),
        {"text": "Finished"},
    ]
    waiting = either("run", "Do it", GREETING="from the terminal")
    assert (waiting.returncode, waiting.stdout) == (3, "")
    for command, *more in (["approve"], ["deny", "--note", "Not that"], ["answer", "Ada"]):
        (request,) = either.json("pending")
        assert f"deskhand {command} {request['id']}" in waiting.stderr
        assert either(command, request["id"], *more).returncode == 0
        waiting = either("resume", request["conversation"], GREETING="from the terminal")
    assert (waiting.returncode, waiting.stdout) == (0, "Finished\n")
    first, second, third = model.results()
    assert (first, "Not that" in second, "Ada" in third) == ("from the terminal\n", True, True)


@posix_only
def test_the_backend_does_the_work_and_an_interrupt_stops_it_there(cli, model, server):
    cli("trust")
    model.script += [step("shell", command="echo $PPID >pids; echo $$ >>pids; sleep 60")]
    process = cli.spawn("run", "Do it", "--mode", "auto", "--json")
    conversation = read_until(process, bool).conversation
    parent, shell = pids_in(cli.work / "pids", 2)
    assert parent == server.process.pid
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert server.events(conversation).status == "stopped"
    assert not is_running(shell)


def imported_by(*arguments, cwd):
    command = [sys.executable, "-X", "importtime", "-m", "deskhand", *arguments]
    report = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def test_a_command_loads_only_what_it_uses(cli, model):
    cli("list")
    assert not {"fastapi", "uvicorn", "alembic", "anthropic", "keyring", "PIL"} & imported_by(
        "run", "x", cwd=cli.work
    )
    with Server(cli):
        assert not {"pydantic", "sqlalchemy", "asyncio", "openai"} & imported_by("run", "x", cwd=cli.work)


def test_the_token_is_not_shown_to_whoever_took_a_dead_backends_port(cli, model, home):
    heard = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path + str(self.headers))
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"status": "ok", "proof": "guess"}')

    with HTTPServer(("127.0.0.1", 0), Other) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        home.backend.write_text(
            json.dumps({"url": f"http://127.0.0.1:{other.server_port}", "token": "the-token"})
        )
        assert cli("run", "Do it").stdout == "Done.\n"
        other.shutdown()
    assert len(heard) == 1
    assert "the-token" not in heard[0]


@pytest.mark.parametrize(
    ("arguments", "variables", "said"),
    [
        (["run", "x"], {"DESKHAND_MODEL": None}, "set DESKHAND_MODEL"),
        (["run", "x"], {"OPENAI_API_KEY": "wrong"}, "correct OPENAI_API_KEY"),
        (["run", "x"], {"OPENAI_API_KEY": None}, "set OPENAI_API_KEY"),
        (["run", "x"], {"OPENAI_API_KEY": "密钥"}, "copy it again"),
        (["run", "x"], {"OPENAI_BASE_URL": "localhost:11434"}, "not a web address"),
        (["run", "x"], {"DESKHAND_DATABASE_URL": "nonsense"}, "DESKHAND_DATABASE_URL"),
        (["run", "x", "--dir", "missing"], {}, "There is no folder"),
        (["run", "x", "--dir", "missing"], {"DESKHAND_LANGUAGE": None, "LC_ALL": "zh_CN.UTF-8"}, "不存在"),
        (["run", "x", "--attach", "missing.png"], {}, "Cannot attach missing.png"),
        (["show", "nothing"], {}, "deskhand list"),
        (["approve", "nothing"], {}, "deskhand pending"),
        (["link"], {}, "deskhand serve"),
    ],
)
def test_bad_input_gets_one_sentence(cli, model, arguments, variables, said):
    model.key = "sk-test-0123456789"
    done = cli(*arguments, **variables)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert said in done.stderr


@pytest.mark.parametrize(
    "arguments", [["run"], ["run", "x", "--mode", "wild"], ["run", "x", "--max-steps", "0"], []]
)
def test_wrong_usage_exits_with_2(cli, arguments):
    assert cli(*arguments).returncode == 2


def test_a_busy_port_is_named(cli, model):
    assert "choose another" in cli("serve", "--port", model.server_port).stderr


def test_a_command_cannot_disguise_itself_with_terminal_codes(cli, model):
    model.script += [step("shell", command="rm data \x1b[2K\rls", unconfined=True)]
    assert r"rm data \x1b[2K\rls" in cli("run", "Do it").stderr


def test_doctor_checks_every_part_and_fails_on_a_broken_one(cli, model, home):
    checks = {check["id"]: check for check in cli.json("doctor", "--test-model")}
    assert {checks[name]["status"] for name in ("data", "settings", "search", "shell", "model")} == {"ok"}
    assert len(model.requests) == 1
    home.settings.write_text("mode = ")
    broken = cli("doctor")
    assert broken.returncode == 1
    assert "✗ settings: The settings file" in broken.stdout
