"""GitHub's published OpenAPI description, as a judge of requests and a source of answers."""

import base64
import copy
import functools
import json
import os
import re
from pathlib import Path

from jsonschema import Draft4Validator
from jsonschema.validators import extend

FILE = os.environ.get("DESKHAND_TEST_GITHUB_OPENAPI")


def _nullable(keyword):
    def check(validator, value, instance, schema):
        if not (instance is None and schema.get("nullable")):
            yield from Draft4Validator.VALIDATORS[keyword](validator, value, instance, schema)

    return check


Validator = extend(
    Draft4Validator, {name: _nullable(name) for name in ("type", "enum", "oneOf", "anyOf", "allOf")}
)


@functools.cache
def description():
    return json.loads(Path(FILE).read_bytes())


def resolved(node):
    while "$ref" in node:
        node = functools.reduce(dict.get, node["$ref"].split("/")[1:], description())
    return node


def faults(value, schema):
    errors = Validator({"components": description()["components"], "allOf": [schema]}).iter_errors(value)
    return {
        f"{'/'.join(str(key) for key in error.path if not isinstance(key, int))}: {error.validator}"
        for error in errors
    }


@functools.cache
def _operations():
    """Those with the most fixed segments come first, as GitHub routes them."""
    found = []
    for template, methods in description()["paths"].items():
        for method, operation in methods.items():
            parameters = [resolved(parameter) for parameter in operation.get("parameters", ())]
            pattern = template
            for parameter in (parameter for parameter in parameters if parameter["in"] == "path"):
                whole = resolved(parameter["schema"]).get("type") == "integer"
                segment = ".*" if parameter.get("x-multi-segment") else r"\d+" if whole else "[^/]+"
                pattern = pattern.replace(f"{{{parameter['name']}}}", segment)
            fixed = template.count("/") - template.count("{")
            found.append((fixed, method.upper(), pattern, operation | {"parameters": parameters}))
    return [entry[1:] for entry in sorted(found, key=lambda entry: -entry[0])]


def operation_for(method, path):
    fitting = (
        found for verb, pattern, found in _operations() if verb == method and re.fullmatch(pattern, path)
    )
    return next(fitting, None)


def request_faults(operation, query, body):
    known = {
        parameter["name"]: parameter for parameter in operation["parameters"] if parameter["in"] == "query"
    }
    found = {f"{name} is missing" for name in known.keys() - query.keys() if known[name].get("required")}
    found |= {"it is deprecated"} if operation.get("deprecated") else set()
    for name, text in query.items():
        if name not in known:
            found.add(f"{name} is unknown")
            continue
        schema = resolved(known[name]["schema"])
        found |= faults(int(text) if schema.get("type") == "integer" else text, schema)
    if "requestBody" not in operation:
        return found | ({"it takes no body"} if body is not None else set())
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    names = {name for option in schema.get("oneOf", [schema]) for name in option.get("properties", ())}
    return found | faults(body, schema) | {f"{name} is unknown" for name in set(body or ()) - names}


def _success(operation):
    status = min(operation["responses"])
    return int(status), resolved(operation["responses"][status]).get("content", {}).get("application/json")


def example(operation, name=None):
    """Its status and body. Some are published as a reference, without their list, or with mangled base64."""
    status, content = _success(operation)
    if not content:
        return status, None
    value = copy.deepcopy(resolved(content["examples"][name or next(iter(content["examples"]))])["value"])
    while "$ref" in value:
        value = copy.deepcopy(resolved(value))
        value = value.get("value", value)
    if "encoding" in value:
        value["content"] = base64.encodebytes(b"# Yoga\n\nBreathe in.\nBreathe out.\n").decode()
    is_list = resolved(content["schema"]).get("type") == "array"
    return status, [value] if is_list and isinstance(value, dict) else value


def answer_faults(operation, value):
    """Beyond those of the published example, which does not always fit its own schema."""
    schema = _success(operation)[1]["schema"]
    return faults(value, schema) - faults(example(operation)[1], schema)


def by_id(id):
    return next(operation for *_, operation in _operations() if operation["operationId"] == id)
