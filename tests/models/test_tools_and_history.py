"""Tools, calls, results and images, in forms that every provider accepts."""

import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.models.body import Body
from deskhand.models.client import WIRES
from deskhand.models.history import History, Image, ToolResult, ToolResults, UserTurn
from deskhand.models.providers import Model, Provider
from deskhand.models.schemas import valid_schema
from deskhand.protocol.events import AssistantMessage
from deskhand.protocol.messages import ToolCall, ToolSpec
from support import provider_demands as demands
from support.mock_model import call, step
from support.pictures import picture
from support.provider_rules import RULES
from support.talk import FORMATS, LOOK, SCHEMA

AWKWARD = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "additionalProperties": False,
    "$defs": {"Node": {"description": "A node", "properties": {"next": {"$ref": "#/$defs/Node"}}}},
    "properties": {
        "tree": {"$ref": "#/$defs/Node", "description": "The root"},
        "anything": {"description": "Untyped"},
        "kind": {"const": "box"},
        "count": {"type": ["integer", "null"], "exclusiveMinimum": 0},
        "level": {"enum": [1, 2]},
        "const": {"type": "string", "anyOf": [{"minLength": 2}, {"type": "null"}]},
    },
    "required": ["tree", "ghost"],
    "oneOf": [{"properties": {"url": {"type": "string"}}, "required": ["url"]}, {"required": ["kind"]}],
}


def offer(talk, *names, schema=SCHEMA):
    talk.history.tools = [ToolSpec(name=name, description="A tool", parameters=schema) for name in names]
    talk.mock.demands.append(demands.tool_list)
    return talk


def offered(talk):
    return demands.functions(talk.request())


@pytest.mark.parametrize("format", FORMATS)
def test_any_tool_name_is_made_acceptable_and_found_again(talk, format):
    names = ["weather", "3d_print", "a.b", "a/b", "查天气", "查日期", "x" * 70 + "1", "x" * 70 + "2"]
    sent = [name for name, _ in offered(offer(talk, *names).use(format=format))]
    assert [c.name for c in talk.ask({"calls": [call(name) for name in sent]}).calls] == names
    talk.ask()
    assert sent[0] == "weather"
    assert all(talk.mock.raw[-1].count(f'"name":"{name}"'.encode()) == 2 for name in sent)


def test_openai_allows_128_tools(talk):
    names = [f"tool{number}" for number in range(200)]
    assert [name for name, _ in offered(offer(talk, *names))] == names[:128]


@pytest.mark.parametrize("format", FORMATS)
def test_call_ids_fit_both_openai_and_anthropic_and_never_repeat(talk, format):
    ids = ["x" * 41, "functions.weather:0", "same", "same"]
    for _ in range(2):
        talk.ask({"calls": [call("weather") | {"id": id} for id in ids]})
    assert talk.use(format=format).ask().text == "Done."


def test_anthropic_refuses_choices_at_a_schema_s_root(talk):
    ((_, schema),) = offered(offer(talk, "tool", schema=AWKWARD).use(format="anthropic"))
    assert schema["properties"] == AWKWARD["properties"] | {"url": {"type": "string"}}
    assert schema["$defs"] == AWKWARD["$defs"]


@pytest.mark.parametrize("model", ["kimi/k3", "gemini/gemini-3-pro", "openrouter/moonshotai/kimi-k2.6"])
def test_kimi_and_gemini_get_typed_schemas_without_references_or_rare_keywords(talk, model):
    talk.mock.demands.append(demands.plain_schemas)
    ((_, schema),) = offered(offer(talk, "tool", schema=AWKWARD).use(model))
    fields = schema["properties"]
    assert schema["required"] == ["tree"]
    assert (fields["tree"]["description"], list(fields["tree"]["properties"])) == ("The root", ["next"])
    assert fields["anything"]["anyOf"][0] == {"type": "string", "description": "Untyped"}
    assert fields["kind"] == {"type": "string", "enum": ["box"]}
    assert fields["count"] == {"type": "integer", "minimum": 1}
    assert fields["level"] == {"type": "integer", "description": "One of [1,2]."}
    assert fields["const"] == {"type": "string", "minLength": 2}


KEYWORDS = "type properties items required enum const anyOf oneOf allOf $ref $defs a exclusiveMinimum default"
LEAVES = st.sampled_from(["object", "array", "null", "integer", "a", "#", "#/$defs/a", 1, 0.5, True, None])
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYWORDS.split()), inner),
)


@given(st.dictionaries(st.sampled_from(KEYWORDS.split()), VALUES))
def test_any_schema_at_all_comes_out_acceptable(schema):
    for given_schema in (schema, {"properties": {"a": schema}, "$defs": {"a": schema}}):
        before = json.dumps(given_schema)
        body = {"tools": [{"name": "tool", "parameters": valid_schema(given_schema, plain=True)}]}
        demands.tool_list(body)
        demands.plain_schemas(body)
        assert json.dumps(given_schema) == before


def test_references_that_multiply_are_written_out_only_so_far():
    schema = {"properties": {name: {"$ref": "#"} for name in "abcdefghij"}}
    assert len(json.dumps(valid_schema(schema, plain=True))) < 100_000


@pytest.mark.parametrize("format", FORMATS)
def test_a_call_left_without_its_result_gets_one_in_the_very_next_message(talk, format):
    talk.use(format=format).ask(LOOK)
    talk.history.turns[-1] = UserTurn("Never mind")
    assert "no recorded result" in json.dumps(talk.request())


TEXTS = st.sampled_from(["", " ", "Text"])
STEPS = st.lists(
    st.tuples(st.sampled_from(["user", "model", "results"]), TEXTS, st.integers(0, 2)), max_size=8
)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=60)
@given(STEPS)
def test_any_order_of_turns_makes_a_valid_request_whenever_it_is_sent(format, steps):
    history = History(key="conversation")
    wire = WIRES[format](Model(Provider("custom", "http://model.test", format), "mock"), history)
    body = Body(wire, 0)
    for number, (kind, text, count) in enumerate(steps):
        calls = [ToolCall(id=f"c{number}_{n}", name="", arguments=text) for n in range(count)]
        results = tuple(ToolResult(f"c{number - 1}_{n}", text, False) for n in reversed(range(count)))
        turns = {
            "user": UserTurn(text),
            "model": AssistantMessage(model="other/model", text=text, calls=calls),
            "results": ToolResults(results),
        }
        history.turns.append(turns[kind])
        RULES[format](json.loads(request := body.request()))
        assert request == Body(wire, 0).request()


@pytest.fixture
def pictured(talk, tmp_path):
    """A history with one image from the user and one from a tool."""
    (path := tmp_path / "a.png").write_bytes(picture())
    images = (Image(path, "image/png"),)
    talk.history.turns[0] = UserTurn("What is this?", images)
    result = ToolResult(talk.ask(step("weather")).calls[0].id, "", False, images)
    talk.history.turns[-1] = ToolResults((result,))
    return path


@pytest.mark.parametrize("format", FORMATS)
def test_chat_tool_messages_hold_only_text_while_other_results_hold_images(talk, pictured, format):
    request = talk.use(format=format).request()
    assert talk.mock.raw[-1].count(base64.b64encode(picture())) == 2
    if format in ("chat", "ollama"):
        assert [message["role"] for message in request["messages"][-2:]] == ["tool", "user"]
    else:
        last = json.dumps(request.get("input", request.get("messages"))[-1])
        assert "image" in last
        assert "tool_result" in last or "function_call_output" in last


def test_mimo_gets_no_null_content_and_no_image_in_a_tool_message(talk, pictured):
    _, _, asked, result, _ = talk.use("mimo/mimo-v2.5").request()["messages"]
    assert (asked["content"], type(result["content"])) == ("", str)


@pytest.mark.parametrize("format", FORMATS)
def test_a_text_only_model_is_told_of_each_image_in_the_history_instead(talk, pictured, format):
    talk.use("mimo/mimo-v2-flash", format, vision=False).ask()
    assert talk.mock.raw[-1].count(b"cannot see images") == 2
    assert base64.b64encode(picture()) not in talk.mock.raw[-1]


@pytest.mark.parametrize("format", FORMATS)
def test_a_missing_image_file_does_not_break_the_conversation(talk, pictured, format):
    pictured.unlink()
    assert json.dumps(talk.use(format=format).request()).count("no longer exists") == 2
