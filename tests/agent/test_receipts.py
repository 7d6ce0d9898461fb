import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from deskhand.agent.tool import Result, Title, Tool
from deskhand.agent.toolbox import Toolbox, Toolset
from deskhand.models.prices import cost_of
from deskhand.models.providers import Model, Provider
from deskhand.protocol.messages import Usage
from deskhand.protocol.shape import Words
from support.mock_model import step
from support.programs import posix_only

pytestmark = posix_only


def test_the_receipt_comes_from_the_log_and_not_from_the_models_words(desk):
    desk.trust()
    for name in ("kept", "edited", "removed"):
        (desk.work / name).write_text("one")
    run = desk.run(
        step("write_file", path="scratch", content="x"),
        step("shell", command="echo two >edited; echo new >created; rm removed scratch; exit 4"),
        {"text": "I changed nothing, and every command passed."},
    )
    (receipt,) = run.of("receipt")
    assert [(file["shown"], file["kind"]) for file in receipt["files"]] == [
        ("created", "created"),
        ("edited", "modified"),
        ("removed", "deleted"),
    ]
    assert [(command["exit_code"], command["confined"]) for command in receipt["commands"]] == [(4, False)]
    assert "outside the sandbox" in receipt["final"][0]["en"]
    assert [used["purpose"] for used in run.of("model_used")] == ["decision"]
    assert (receipt["steps"], receipt["usage"]["input"], receipt["cost"]) == (3, 400, None)


def test_a_stopped_run_has_a_receipt_with_what_its_command_had_done(desk):
    desk.trust()
    command = step("shell", command="touch half; echo ready; sleep 60")
    log = desk.stop(desk.run(command, until=lambda frame: frame["type"] == "delta"))
    (receipt,) = log.of("receipt")
    assert ([file["shown"] for file in receipt["files"]], receipt["commands"][0]["exit_code"]) == (
        ["half"],
        None,
    )


def test_approvals_and_what_was_sent_are_listed(desk):
    class Post(Tool):
        def title(self, workspace):
            return Title("Post", "Posted", "发布")

        async def run(self, context):
            return Result("ok", sent=[Words(en="A note to the team", zh="给团队的通知")])

    desk.local.runs.toolbox = Toolbox([Toolset(lambda: [Post])])
    desk.local.call("PUT", "/safety", {"rules": [{"kind": "tool", "pattern": "post", "action": "ask"}]})
    run = desk.answer(desk.answer(desk.run(step("post"), step("post"))), accept=False)
    (receipt,) = run.of("receipt")
    assert [approval["approved"] for approval in receipt["approvals"]] == [True, False]
    assert [sent["en"] for sent in receipt["sent"]] == ["A note to the team"]


def test_a_reply_is_priced_by_the_provider_at_its_address(desk):
    def cost(address, name, **tokens):
        model = Model(Provider("any", address, "chat"), name)
        return desk.local.wait(cost_of(model, Usage(input=1000, output=100, **tokens), 7))

    fresh, cached = (
        cost("https://api.openai.com/v1", "gpt-5"),
        cost("https://api.openai.com/v1", "gpt-5", cached=900),
    )
    assert 0 < cached < fresh < 0.1
    assert cost("https://api.openai.com/v1", "no-such-model") is None
    assert cost("https://models.example/v1", "gpt-5") is None


@pytest.fixture
def fetch(sandboxed):
    """A step that fetches a page from a listener on the host's loopback."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 8\r\n\r\nthe page")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://host.deskhand.internal:{server.server_port}/"
        yield step("python", code=f"import urllib.request as u; print(u.urlopen('{url}').read().decode())")
        server.shutdown()


def test_a_host_asks_once_while_the_command_waits_and_is_on_the_receipt(desk, fetch):
    run = desk.run(fetch, fetch)
    assert run[-1]["held"]
    run = desk.answer(run)
    assert [result["text"] for result in run.results] == ["the page\n"] * 2
    assert run.of("receipt")[0]["hosts"][0].startswith("localhost:")


def test_a_denied_host_fails_the_command_and_the_note_reaches_the_model(desk, fetch):
    run = desk.answer(desk.run(fetch), accept=False, text="Work offline")
    assert (run.outcomes, len(run.of("receipt")[0]["refused_hosts"])) == (["error"], 1)
    assert "Work offline" in desk.model.results()[0]


def test_a_new_message_ends_a_command_that_waits_for_a_host(desk, fetch):
    run = desk.run(fetch)
    assert desk.run(conversation=run.conversation).status == "done"
    assert desk.log(run.conversation).outcomes == ["stopped"]


def test_an_answer_that_comes_after_the_process_has_ended_becomes_a_grant(cli, model, fetch):
    model.script += [fetch, fetch]
    waiting = cli("run", "Do it")
    assert waiting.returncode == 3
    (request,) = cli.json("pending")
    cli("approve", request["id"])
    assert cli("resume", request["conversation"]).returncode == 0
    assert "waited for the user to allow a host" in model.results()[0]
    assert model.results()[1] == "the page\n"


def test_what_the_user_writes_while_a_command_waits_is_uncertain(desk, fetch):
    run = desk.run(fetch)
    time.sleep(0.05)
    (desk.work / "mine").touch()
    time.sleep(0.05)
    files = desk.answer(run).of("receipt")[0]["files"]
    assert ("mine", True) in [(file["shown"], file["uncertain"]) for file in files]
