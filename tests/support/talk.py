"""One history and one model, asked directly, without retries or an agent in between."""

import asyncio
from itertools import pairwise

import pytest

from deskhand.models.client import ModelClient
from deskhand.models.connections import Connections
from deskhand.models.failures import ModelFailure
from deskhand.models.history import History, ToolResult, ToolResults, UserTurn
from deskhand.models.local import LocalServers
from deskhand.models.providers import Model, Provider
from deskhand.protocol.messages import ToolSpec
from deskhand.protocol.models import ModelOptions
from support.mock_model import MockModel, step, unmarked

FORMATS = ["chat", "responses", "anthropic", "ollama"]
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
LOOK = step("weather", city="Oslo")


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def piece(name=None, arguments=None, **fields):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **fields}])


def streamed(*events):
    return {"events": [*events, chunk("stop"), "[DONE]"]}


class Talk:
    def __init__(self, mock, wait, connections):
        self.mock, self.wait, self.connections = mock, wait, connections
        tools = [ToolSpec(name="weather", description="The weather", parameters=SCHEMA)]
        self.history = History("Be brief.", tools, [UserTurn("Weather?")])
        self.shown = []
        self.use()

    def use(
        self, id="custom/mock", format="chat", url=None, window=128_000, vision=None, most=None, **options
    ):
        """Starts a new client, as a new run does. `most` is the catalog's output limit."""
        provider, _, name = id.partition("/")
        provider = Provider(provider, url or self.mock.url, format)
        model = Model(provider, name, ModelOptions(**options), window, vision, most)
        self.client = ModelClient(model, self.connections, self.history)
        return self

    def ask(self, *script):
        """Adds the reply to the history, with results for its calls or else the user's next message."""
        self.mock.script += script
        self.shown.clear()
        turns = self.history.turns
        used = {call.id for turn in turns for call in getattr(turn, "calls", ())}
        reply = self.wait(self.client.reply(lambda *text: self.shown.append(text), used))
        results = tuple(ToolResult(call.id, "3 degrees", False) for call in reply.calls)
        turns += [reply, ToolResults(results) if results else UserTurn("And now?")]
        return reply

    def failure(self, *script):
        with pytest.raises(ModelFailure) as raised:
            self.ask(*script)
        return raised.value

    def request(self):
        self.ask()
        return self.mock.requests[-1]

    def said(self):
        """The assistant's messages in the next request."""
        return [message for message in self.request()["messages"] if message["role"] == "assistant"]

    def only_grew(self, since=0):
        raw = [unmarked(request) for request in self.mock.raw[since:]]
        return len(raw) > 1 and all(later.startswith(earlier[:-2]) for earlier, later in pairwise(raw))


@pytest.fixture
def talk():
    with MockModel() as mock, asyncio.Runner() as runner:
        connections = Connections(LocalServers(None))
        yield Talk(mock, runner.run, connections)
        runner.run(connections.close())
