"""A tool's description for the model: short, and in the plain JSON Schema that every provider accepts."""

import functools
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from deskhand.agent.tool import Tool
from deskhand.protocol.messages import ToolSpec


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return (
            super().default_schema(schema) if schema.get("default") else self.generate_inner(schema["schema"])
        )

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        left_out = ("title", "description", "additionalProperties")
        return {key: value for key, value in super().model_schema(schema).items() if key not in left_out}


def _inline(node: Any, definitions: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_inline(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
    return {key: _inline(value, definitions) for key, value in (target | node).items() if key != "$ref"}


@functools.cache
def describe(tool: type[Tool]) -> ToolSpec:
    schema = tool.model_json_schema(schema_generator=_Plain)
    definitions = schema.pop("$defs", {})
    description = " ".join((tool.__doc__ or "").split())
    return ToolSpec(name=tool.tool_name(), description=description, parameters=_inline(schema, definitions))
