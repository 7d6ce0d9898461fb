import base64
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.features.mcp import names
from deskhand.features.mcp.listing import ListedPrompt
from deskhand.features.mcp.prompts import arguments
from support.mock_model import step

DONE = {"text": "Done"}
FORM = {
    "type": "object",
    "properties": {
        "seats": {"type": "integer", "minimum": 1},
        "side": {"type": "string", "oneOf": [{"const": "w", "title": "Window"}]},
        "meal": {"type": "boolean", "default": True},
    },
    "required": ["seats"],
}


@pytest.fixture(autouse=True)
def configured(servers, small):
    servers.write(small=small.entry())


def test_every_kind_of_content_reaches_the_model(desk):
    pdf = {"uri": "x://a", "mimeType": "application/pdf", "blob": base64.b64encode(b"%PDF").decode()}
    content = [
        {"type": "resource", "resource": pdf},
        {"type": "resource_link", "uri": "x://b", "name": "Plan"},
        {"type": "image", "mimeType": "image/png", "data": "bm90IGFuIGltYWdl"},
    ]
    result = desk.call("small__reply", content=content, structuredContent={"total": 7})
    assert Path(re.search(r"saved as (.*\.pdf)\]", result["text"])[1]).read_bytes() == b"%PDF"
    assert "x://b: Plan" in result["text"]
    assert result["text"].endswith('{"total": 7}')
    assert result["images"] == []


def test_errors_go_to_the_model_and_leave_the_server_running(desk, small):
    failed = desk.call("small__reply", content=[{"type": "text", "text": "No such city"}], isError=True)
    assert (failed["outcome"], failed["text"]) == ("error", "No such city")
    assert desk.call("small__refuse")["text"] == "Error: Not like that"
    assert desk.call("small__reply", content="nonsense")["outcome"] == "error"
    assert "Did you mean small__echo" in desk.call("small__ecko")["text"]
    assert len(small.noted("starts")) == 1


def test_a_call_without_a_required_argument_is_not_sent(desk, small):
    small.offer({"name": "book", "inputSchema": {"type": "object", "required": ["day"]}})
    assert "day must be given" in desk.call("small__book")["text"]
    assert small.sent("tools/call") == []


def test_stop_cancels_the_call_and_keeps_the_server(desk, servers, small):
    running = desk.run(step("small__hang"), mode="auto", until=lambda frame: frame["type"] == "tool_started")
    servers.eventually(lambda: small.sent("tools/call"))
    assert desk.stop(running).outcomes == ["stopped"]
    servers.eventually(lambda: small.sent("notifications/cancelled"))
    assert desk.call("small__echo")["outcome"] == "ok"
    assert len(small.noted("starts")) == 1


def test_a_silent_call_times_out(desk, monkeypatch):
    monkeypatch.setattr("deskhand.features.mcp.eliciting.SILENCE_SECONDS", 0.05)
    assert "did not answer in time" in desk.call("small__hang")["text"]


def test_a_question_is_asked_again_until_its_values_fit(desk):
    waiting = desk.run(step("small__ask", message="Book?", requestedSchema=FORM), DONE, mode="auto")
    assert waiting[-1]["request"]["fields"][1]["choices"] == ["Window"]
    again = desk.answer(waiting, values={"seats": 0, "side": "Window"})
    assert [field["name"] for field in again[-1]["request"]["fields"]] == ["seats"]
    said = json.loads(desk.answer(again, text="2").results[0]["text"])
    assert said == {"action": "accept", "content": {"seats": 2, "side": "w", "meal": True}}


def test_a_field_shows_its_description_and_its_default_as_the_choices_name_it(desk):
    side = FORM["properties"]["side"] | {"title": "Side", "description": "Where you sit", "default": "w"}
    form = {"type": "object", "properties": {"side": side}}
    waiting = desk.run(step("small__ask", message="Book?", requestedSchema=form), mode="auto")
    assert waiting[-1]["request"]["fields"][0]["label"] == "Side · Where you sit (Window)"


def test_a_question_that_nobody_could_answer_in_time_is_declined(cli, model):
    model.script += [step("small__ask", message="Book?", requestedSchema=FORM), DONE]
    ran = cli("run", "Go", "--mode", "auto")
    assert (ran.returncode, "deskhand serve" in ran.stderr) == (0, True)
    assert json.loads(model.results()[0])["action"] == "decline"


def test_a_calls_time_stands_still_while_the_user_is_asked(desk, servers):
    from deskhand.features.mcp.pool import Pool

    waiting = desk.run(step("small__ask", message="Book?", requestedSchema=FORM), DONE, mode="auto")
    (connection,) = desk.local.runs.services.get(Pool)._connections.values()
    assert connection._session.calls._asker()._limit.when() is None
    assert json.loads(desk.answer(waiting, accept=False).results[0]["text"]) == {"action": "decline"}


@pytest.mark.parametrize(("url", "shown"), [("https://pay.example/1", True), ("file:///tmp/x", False)])
def test_only_a_web_link_is_put_to_the_user(desk, url, shown):
    asked = desk.run(
        step("small__ask", mode="url", message="Pay", url=url, elicitationId="1"), DONE, mode="auto"
    )
    assert (asked.status == "waiting") == shown
    ended = desk.answer(asked, text="OK") if shown else asked
    assert json.loads(ended.results[0]["text"])["action"] == ("accept" if shown else "decline")


def test_a_question_goes_away_with_the_server_that_asked_it(desk, small):
    waiting = desk.run(step("small__ask_then_crash", message="?", requestedSchema=FORM), DONE, mode="auto")
    (small.folder / "now").touch()
    ended = desk.follow({"conversation": waiting.conversation, "after": waiting[-1]["number"]})
    assert (ended.status, ended.outcomes) == ("done", ["error"])
    assert desk.local.pending() == []


def test_stop_ends_a_call_that_waits_for_an_answer(desk):
    waiting = desk.run(step("small__ask", message="?", requestedSchema=FORM), mode="auto")
    assert desk.stop(waiting).outcomes == ["stopped"]
    assert desk.local.pending() == []
    assert desk.call("small__echo")["outcome"] == "ok"


def test_a_new_tool_is_found_at_the_next_step(desk):
    ran = desk.run(step("small__grow"), step("find_tools", query="sprout"), DONE, mode="auto")
    assert "small__sprout" in ran.results[1]["text"]


def test_tools_with_unsafe_names_can_all_be_called(desk, servers, small):
    odd = ["files.read", "files/read", "files_read", "天气", "x" * 90]
    small.offer(*({"name": name} for name in odd))
    servers("POST", "/small/start")
    offered = [tool["name"] for tool in servers("GET", "/small/tools")][-len(odd) :]
    assert [desk.call(name)["text"].split()[0] for name in offered] == odd


@given(server=st.text(min_size=1), tools=st.lists(st.text("a._/ 天") | st.text(), unique=True))
def test_names_are_safe_for_every_provider_and_unique(server, tools):
    prefix = names.prefix(server)
    made = [f"{prefix}__{name}" for name in names.safe(tools, 62 - len(prefix))]
    assert len(set(made)) == len(tools)
    assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name) for name in made)
    assert all(name.partition("__")[0] == prefix for name in made)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a it's\n  long x=1", {"one": "a", "two": "it's\n  long x=1"}),
        ('two="b c" “你 好”', {"one": "你 好", "two": "b c"}),
        ("x=1", {"one": "x=1"}),
    ],
)
def test_a_prompts_arguments_go_by_name_or_in_order(text, values):
    taken = [{"name": "one", "required": True}, {"name": "two", "required": False}]
    assert arguments(ListedPrompt(name="p", remote="p", description="", arguments=taken), text) == values


def test_accepted_read_only_tools_that_run_side_by_side_each_get_their_answer(desk, servers, small):
    small.offer({"name": "ask", "annotations": {"readOnlyHint": True}})
    servers("POST", "/small/start")
    servers("POST", "/small/accept-read-only")
    calls = [step("small__ask", message=which, requestedSchema=FORM)["calls"][0] for which in "12"]
    ran = desk.run({"calls": calls}, DONE, mode="plan")
    for _ in calls:
        ran = desk.answer(ran, text=ran[-1]["request"]["question"][-1])
    assert [json.loads(result["text"])["content"]["seats"] for result in ran.results] == [1, 2]
