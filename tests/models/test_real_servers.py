"""The wire formats against servers that others wrote."""

import json
import os
import shutil
import socket
import subprocess
from unittest.mock import AsyncMock, Mock

import httpx2
import pytest

from deskhand.models.asking import Asker
from deskhand.models.history import History, ToolResult, ToolResults, UserTurn
from deskhand.models.providers import Model, Provider
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import ToolCall, ToolSpec
from deskhand.protocol.models import ModelOptions
from support.programs import ROOT, eventually, need

WIRES = ["chat", "responses", "anthropic"]


@pytest.fixture
def aimock(tmp_path):
    program = shutil.which("llmock", path=ROOT / "node_modules/.bin")
    need(program, "aimock: run `npm run setup`")
    read = {
        "toolCalls": [{"name": "read_file", "arguments": '{"path":"fact.txt"}'}],
        "reasoning": "Look first",
    }
    fixtures = [
        {"match": {"userMessage": "What is the fact", "hasToolResult": False}, "response": read},
        {"match": {"hasToolResult": True}, "response": {"content": "The fact is known."}},
    ]
    (tmp_path / "fixtures.json").write_text(json.dumps({"fixtures": fixtures}))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    arguments = ["-h", "127.0.0.1", "-p", str(port), "-f", tmp_path / "fixtures.json", "--strict"]
    with subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL) as process:
        try:
            eventually(listening)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.mark.parametrize("format", WIRES)
def test_a_tool_call_makes_the_round_trip_through_aimock(desk, home, aimock, format):
    home.settings.write_text(f'[providers.aimock]\nbase_url = "{aimock}/v1"\nformat = "{format}"\n')
    (desk.work / "fact.txt").write_text("Owls are quiet")
    run = desk.run(prompt="What is the fact?", model="aimock/any")
    assert run.status == "done", run[-1]
    assert run.of("assistant_message")[0]["thinking"] == "Look first"
    assert run.of("assistant_message")[-1]["text"] == "The fact is known."
    assert "Owls are quiet" in httpx2.get(f"{aimock}/__aimock/journal").text


@pytest.mark.parametrize("format", WIRES)
def test_a_tool_call_makes_the_round_trip_through_llama_cpp(talk, format):
    """A tiny model calls a tool only by imitation, so it gets worked examples, and no randomness."""
    url = os.environ.get("DESKHAND_TEST_LLAMA_URL")
    need(url, "llama.cpp: set DESKHAND_TEST_LLAMA_URL to a llama-server that runs with --jinja")
    schema = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
    history = History(
        "Use the tools.", [ToolSpec(name="get_weather", description="Weather", parameters=schema)]
    )
    for city, degrees in (("Rome", 21), ("Oslo", 3), ("Lima", 18)):
        example = ToolCall(id=city, name="get_weather", arguments=json.dumps({"city": city}))
        history.turns += [
            UserTurn(f"Weather in {city}?"),
            AssistantMessage(model="", calls=[example]),
            ToolResults((ToolResult(city, f"{degrees} degrees", False),)),
            AssistantMessage(model="", text=f"It is {degrees} degrees."),
        ]
    history.turns.append(UserTurn("Weather in Paris?"))
    model = Model(
        Provider("llamacpp", f"{url}/v1", format), "tiny", ModelOptions(temperature=0, max_output=80)
    )
    asker = Asker(talk.connections, history)

    def ask():
        """With retries, as in a run: llama-server closes connections that it said it would keep."""
        return talk.wait(asker.reply(model, AsyncMock(return_value=[]), AsyncMock(add=Mock())))[0]

    asked = ask()
    (weather,) = asked.calls
    assert (weather.name, json.loads(weather.arguments)) == ("get_weather", {"city": "Paris"})

    history.turns += [asked, ToolResults((ToolResult(weather.id, "47 degrees", False),))]
    answered = ask()
    assert "47" in answered.text
    assert answered.usage.input > asked.usage.input
