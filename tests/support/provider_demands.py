"""What single providers demand beyond provider_rules. Add them to a mock's `demands`."""

import json
import re

from support.provider_rules import require
from support.provider_streams import sign

SKIP = "skip_thought_signature_validator"


def replies(body):
    return [message for message in body["messages"] if message["role"] == "assistant"]


def thinking_back(body):
    """DeepSeek, Kimi, MiMo and GLM, in either of the formats that they offer."""
    for message in replies(body):
        if isinstance(message["content"], list):
            thinking = message["content"][0].get("thinking")
        else:
            thinking = message.get("reasoning_content")
        require(thinking, "The `reasoning_content` in the thinking mode must be passed back to the API.")


def thought_signatures(body):
    for message in replies(body):
        for call in message.get("tool_calls", [])[:1]:
            signature = call.get("extra_content", {}).get("google", {}).get("thought_signature")
            require(signature in (SKIP, sign(call["id"])), "Function call is missing a thought_signature")


def bare(value):
    """Without cache breakpoints, which are no part of the prompt."""
    if isinstance(value, dict):
        return {key: bare(inner) for key, inner in value.items() if key != "cache_control"}
    return [bare(inner) for inner in value] if isinstance(value, list) else value


def bound_signatures():
    """Claude takes a thinking block back only behind the very request that it answered."""
    answered = set()

    def demand(body):
        def prefix(count):
            return json.dumps(bare([body.get("system"), body.get("tools"), body["messages"][:count]]))

        for index, message in enumerate(body["messages"]):
            if any(block["type"] == "thinking" for block in message["content"]):
                said = (
                    "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
                )
                require(prefix(index) in answered, f"messages.{index}.content.0: {said}")
        answered.add(prefix(None))

    return demand


def breakpoints(body):
    """The places of the marked blocks, counting tools, system and messages as Anthropic's cache does."""
    blocks = [*body.get("tools", []), *body.get("system", [])]
    for message in body["messages"]:
        blocks += message["content"] if isinstance(message["content"], list) else [{}]
        blocks += message.get("tool_calls", [])
    marked = [place for place, block in enumerate(blocks) if "cache_control" in block]
    require(len(marked) <= 4, "A maximum of 4 blocks with cache_control may be provided")
    return marked, len(blocks)


def functions(body):
    tools = [tool.get("function", tool) for tool in body.get("tools", [])]
    return [(tool["name"], tool.get("parameters", tool.get("input_schema"))) for tool in tools]


def tool_list(body):
    names = [name for name, _ in functions(body)]
    require(len(set(names)) == len(names) <= 128, "too many tools, or two of one name")
    for name, schema in functions(body):
        require(re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name), f"invalid tool name {name!r}")
        require(schema.get("type") == "object" and "properties" in schema, "the schema must be an object's")
        require(not {"oneOf", "allOf", "anyOf"} & set(schema), "no oneOf, allOf or anyOf at the top level")


def plain_schemas(body):
    for _, schema in functions(body):
        plain_schema(schema)


def plain_schema(schema):
    """Kimi's and Gemini's rules together."""
    refused = {"$ref", "$schema", "additionalProperties", "const", "exclusiveMinimum", "allOf", "oneOf"}
    require(not refused & set(schema), f"unknown keywords {refused & set(schema)}")
    if "anyOf" in schema:
        require(len(schema) == 1, "when using anyOf, it must be the only field")
    else:
        require(isinstance(schema.get("type"), str), "type is not defined")
    require(schema.get("type") != "array" or "items" in schema, "items is missing")
    require(all(isinstance(value, str) for value in schema.get("enum", [])), "an enum holds only strings")
    require(set(schema.get("required", [])) <= set(schema.get("properties", {})), "property is not defined")
    items = [schema["items"]] if "items" in schema else []
    for inner in [*schema.get("anyOf", []), *schema.get("properties", {}).values(), *items]:
        plain_schema(inner)
