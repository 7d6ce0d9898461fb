"""Tools' names and schemas in forms that providers accept.

A schema may come out looser than it went in: a call's arguments are checked by the tool, not the provider.
"""

import re
import zlib
from typing import Any

from pydantic_core import from_json, to_json

from deskhand.models.reply import Json
from deskhand.protocol.messages import ToolCall

NAME = re.compile(r"[A-Za-z_][\w-]{0,63}", re.ASCII)
TYPES = ("string", "number", "integer", "boolean", "object", "array")
LIMITS = {
    "string": ("minLength", "maxLength"),
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
REFUSED_AT_ROOT = ("anyOf", "oneOf", "allOf", "not", "enum", "const", "if", "then", "else", "$ref")
# References and choices can nest so that writing them out would never end, or double at each level.
MOST_PARTS = 500
DEEPEST = 10


def valid_name(name: str) -> str:
    """Also for names in the history, which providers hold to the same rule. Different names stay so."""
    if NAME.fullmatch(name):
        return name
    readable = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:54]
    return f"_{readable}_{zlib.crc32(name.encode(errors='replace')):08x}"


def valid_arguments(call: ToolCall) -> str:
    """Providers refuse a history with malformed arguments. The call's result says what the model wrote."""
    return call.arguments if is_object(call.arguments) else "{}"


def is_object(text: str) -> bool:
    try:
        return isinstance(from_json(text, allow_inf_nan=False), dict)
    except ValueError:
        return False


def valid_schema(schema: Json, *, plain: bool) -> Json:
    """One object at the root, as all providers demand. If `plain`, only keywords that all of them know."""
    rewriter = _Rewriter(schema)
    root = rewriter.resolve(schema, 0)
    properties = _mapping(root.get("properties"))
    for choice in _choices(root):
        properties = _mapping(rewriter.resolve(choice, 1).get("properties")) | properties
    root = {key: value for key, value in root.items() if key not in REFUSED_AT_ROOT}
    root |= {"type": "object", "properties": properties}
    return rewriter.plain(root, 0) if plain else root


class _Rewriter:
    def __init__(self, document: Json) -> None:
        self._document = document
        self._parts = 0

    def _has_room(self, depth: int) -> bool:
        return depth < DEEPEST and self._parts < MOST_PARTS

    def resolve(self, schema: object, depth: int) -> Json:
        """The schema with its `$ref` and `allOf` merged into it."""
        self._parts += 1
        merged = dict(_mapping(schema))
        parts = _list(merged.pop("allOf", None))
        if isinstance(reference := merged.pop("$ref", None), str):
            parts = [self._follow(reference), *parts]
        for part in (self.resolve(part, depth + 1) for part in parts if self._has_room(depth)):
            properties = _mapping(part.get("properties")) | _mapping(merged.get("properties"))
            required = _list(part.get("required")) + _list(merged.get("required"))
            merged = part | merged
            if properties:
                merged |= {"properties": properties, "required": _names(required)}
        return merged

    def _follow(self, reference: str) -> Json:
        if not reference.startswith("#"):
            return {}
        target = self._document
        for key in reference.split("/")[1:]:
            target = _mapping(target.get(key.replace("~1", "/").replace("~0", "~")))
        return target

    def plain(self, schema: object, depth: int) -> Json:
        """Kimi and Gemini take nothing beside an `anyOf`, so the description goes on its first choice."""
        forms = self._forms(schema, depth) or [{"type": "string"}]
        return forms[0] if len(forms) == 1 else {"anyOf": forms}

    def _forms(self, given: object, depth: int) -> list[Json]:
        schema = self.resolve(given, depth)
        description = schema.pop("description", None)
        if self._has_room(depth) and (choices := _choices(schema)):
            shared = {key: value for key, value in schema.items() if key not in ("anyOf", "oneOf")}
            forms = [f for choice in choices for f in self._forms({"allOf": [choice, shared]}, depth + 1)]
        else:
            forms = [self._typed(schema, kind, depth) for kind in _types(schema)]
        if forms and isinstance(description, str):
            forms[0]["description"] = f"{description} {forms[0].get('description', '')}".strip()
        return forms

    def _typed(self, schema: Json, kind: str, depth: int) -> Json:
        form: Json = {"type": kind}
        for bound, step in (("Minimum", 1), ("Maximum", -1)):
            if type(limit := schema.get(f"exclusive{bound}")) in (int, float):
                schema = {bound.lower(): limit + step * (kind == "integer")} | schema  # type: ignore[operator]
        form |= {key: schema[key] for key in LIMITS.get(kind, ()) if type(schema.get(key)) in (int, float)}
        if _type_of(schema.get("default")) == kind:
            form["default"] = schema["default"]
        if values := _values(schema):
            if kind != "string":  # Gemini's enums hold only strings
                form["description"] = f"One of {to_json(values).decode()}."
            elif texts := _names(values):
                form["enum"] = texts
        if kind == "object":
            properties = _mapping(schema.get("properties")) if self._has_room(depth) else {}
            form["properties"] = {name: self.plain(inner, depth + 1) for name, inner in properties.items()}
            if required := [name for name in _names(schema.get("required")) if name in properties]:
                form["required"] = required
        elif kind == "array":
            items = schema.get("items") if self._has_room(depth) else None
            form["items"] = self.plain(_mapping(items) or {"type": list(TYPES[:-1])}, depth + 1)
        return form


def _types(schema: Json) -> list[str]:
    """Null is left out: a model says that by leaving the argument out."""
    named = schema.get("type")
    kinds = _names([named] if isinstance(named, str) else named or list(map(_type_of, _values(schema))))
    if not kinds:
        kinds = ["object"] if "properties" in schema else ["array"] if "items" in schema else list(TYPES)
    return [kind for kind in kinds if kind in TYPES and not (kind == "integer" and "number" in kinds)]


def _type_of(value: object) -> str:
    kinds: dict[type, str] = dict(zip((str, float, int, bool, dict, list), TYPES, strict=True))
    return kinds.get(type(value), "null")


def _values(schema: Json) -> list[Any]:
    return [schema["const"]] if "const" in schema else _list(schema.get("enum"))


def _choices(schema: Json) -> list[Any]:
    return _list(schema.get("anyOf")) + _list(schema.get("oneOf"))


def _names(values: object) -> list[str]:
    return list(dict.fromkeys(value for value in _list(values) if isinstance(value, str)))


def _mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
