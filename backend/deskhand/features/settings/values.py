"""Settings as plain nested values: without their secrets, merged, and written into a document."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from deskhand.base.redaction import URL_CREDENTIALS

Values = dict[str, Any]
Key = tuple[str, ...]


def without_secrets(value: Any, key: Key = ()) -> Any:
    """A header keeps its name, and an address loses its credentials and its query."""
    if isinstance(value, dict):
        return {name: without_secrets(inner, (*key, name)) for name, inner in value.items()}
    if isinstance(value, list):
        return [without_secrets(item, key) for item in value]
    if not isinstance(value, str):
        return value
    if key[:1] == ("models",) and key[2:3] == ("headers",):
        return ""
    if key[:1] in (("providers",), ("downloads",)) and key[-1] != "llama_server":
        # Up to the last @, since people leave a / or a # in a password unescaped.
        return re.sub(r"[?#].*", "", re.sub(r"^(\w+://)?.*@", r"\1", value, flags=re.S), flags=re.S)
    return re.sub(URL_CREDENTIALS, "", value)


def with_secrets_of(current: Any, incoming: Any, key: Key = ()) -> Any:
    """Importing an export of these very settings must not blank out what it left out."""
    if isinstance(incoming, dict) and isinstance(current, dict):
        return {name: with_secrets_of(current.get(name), new, (*key, name)) for name, new in incoming.items()}
    if isinstance(incoming, list) and isinstance(current, list):
        return [next((old for old in current if without_secrets(old, key) == new), new) for new in incoming]
    return current if without_secrets(current, key) == incoming else incoming


def patched(values: Any, changes: Mapping[str, Any]) -> Values:
    """None removes a key."""
    result = dict(values) if isinstance(values, dict) else {}
    for name, change in changes.items():
        if change is None:
            result.pop(name, None)
        elif not isinstance(change, dict):
            result[name] = change
        elif (inner := patched(result.get(name), change)) or name in result or not change:
            result[name] = inner
    return result


def merged(current: Values, incoming: Values) -> Values:
    """Rules add up, so that merging never drops one."""
    result, rules = patched(current, incoming), current.get("rules", [])
    if "rules" in incoming:
        result["rules"] = [*rules, *(rule for rule in incoming["rules"] if rule not in rules)]
    return result


def leaves(values: Values, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """A model's entry counts even when it is empty: that puts it in the library."""
    for name, value in values.items():
        if isinstance(value, dict) and (value or key != ("models",)):
            yield from leaves(value, (*key, name))
        else:
            yield (*key, name), value


def dotted(key: Key) -> str:
    return ".".join(p if re.fullmatch(r"[\w-]+", p, re.A) else json.dumps(p, ensure_ascii=False) for p in key)


def written(source: str, wanted: Values) -> str:
    """`source` with as few edits as make it say `wanted`, so that comments and layout stay."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(source)
        _align(document, tomllib.loads(source), wanted)
        if tomllib.loads(text := tomlkit.dumps(document)) == wanted:
            return text
    except (TOMLKitError, ValueError):
        pass
    # Some mixtures of dotted keys and tables cannot be edited in place. The comments then go to the top.
    comments = "".join(line + "\n" for line in source.splitlines() if line.lstrip().startswith("#"))
    return comments + tomlkit.dumps(wanted)


def _align(table: MutableMapping[str, Any], current: Values, wanted: Values) -> None:
    for name in current.keys() - wanted.keys():
        del table[name]
    for name, value in wanted.items():
        before = current.get(name)
        if before == value:
            continue
        if isinstance(before, dict) and isinstance(value, dict):
            _align(table[name], before, value)
        elif isinstance(before, list) and isinstance(value, list) and before == value[: len(before)]:
            for item in value[len(before) :]:
                table[name].append(item)
        else:
            table[name] = value
