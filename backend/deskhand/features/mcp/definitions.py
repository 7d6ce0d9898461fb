"""Servers as Claude, Cursor and VS Code write them down."""

import json
import re
from typing import Any

from pydantic import ValidationError

from deskhand.base.problems import Problem
from deskhand.base.text import storable
from deskhand.protocol.mcp import McpDefinition

BLOCKS = ("mcpServers", "servers")
# The first of each is the one that Deskhand writes.
KEYS = {
    "command": ("command",),
    "args": ("args",),
    "env": ("env",),
    "env_file": ("envFile",),
    "cwd": ("cwd",),
    "url": ("url", "serverUrl", "httpUrl"),
    "transport": ("type", "transport"),
    "headers": ("headers",),
    "oauth": ("oauth", "auth"),
}
OAUTH_KEYS = {
    "client_id": ("clientId", "CLIENT_ID"),
    "client_secret": ("clientSecret", "CLIENT_SECRET"),
    "client_metadata_url": ("clientMetadataUrl",),
    "callback_port": ("callbackPort",),
    "scopes": ("scopes",),
    "grant": ("grant",),
    "private_key": ("privateKey",),
    "signing_algorithm": ("signingAlgorithm",),
}
LONGEST_ENTRY = 32_000
TRANSPORTS = {"stdio": None, "local": None, "streamablehttp": "http"}
# Both may run to the end of the text, which keeps the search linear where one is never closed.
_STRING = r'"(?:[^"\\]|\\.?)*+"?'
COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
FENCE = re.compile(r"(?m)^[ \t]*```\w*")
LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[}}\]])", re.DOTALL)


def document(text: str) -> dict[str, Any]:
    """JSON with comments and trailing commas, perhaps copied with its Markdown fence."""
    text = FENCE.sub("", text.removeprefix("\ufeff"))
    text = COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    if text.lstrip().startswith('"'):  # a piece that was copied from inside a file
        text = f"{{{text}}}"
    try:
        found = json.loads(LAST_COMMA.sub(r"\1", text)) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Problem(
            f"This is not valid JSON; correct line {line}.", f"这不是有效的 JSON，请更正第 {line} 行。"
        ) from None
    if not isinstance(found, dict) or not all(isinstance(found.get(key, {}), dict) for key in BLOCKS):
        raise Problem(
            'These are not MCP servers; write them as {"mcpServers": {"NAME": {"command": ...}}}.',
            '这不是 MCP 服务器配置，请写成 {"mcpServers": {"名称": {"command": ...}}} 的形式。',
        )
    return found


def entries(found: dict[str, Any]) -> dict[str, Any]:
    """By name. This is the document's own block, if it has one."""
    for holder in (found, found.get("mcp")):
        for key in BLOCKS:
            if isinstance(holder, dict) and isinstance(block := holder.get(key), dict):
                return block
    addresses = {*KEYS["command"], *KEYS["url"]}
    return {name: one for name, one in found.items() if isinstance(one, dict) and addresses & set(one)}


def _picked(entry: dict[str, Any], keys: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    return {field: entry[key] for field, names in keys.items() for key in reversed(names) if entry.get(key)}


def _text(value: object) -> object:
    return json.dumps(value) if isinstance(value, int | float) else value


def from_entry(name: str, entry: object) -> McpDefinition:
    fields = _picked(entry, KEYS) if isinstance(entry, dict) else {}
    if isinstance(kind := fields.get("transport"), str):
        kind = re.sub("[-_]", "", kind.lower())
        fields["transport"] = TRANSPORTS.get(kind, kind)
    fields |= {key: text.strip() for key in ("command", "url") if isinstance(text := fields.get(key), str)}
    if isinstance(fields.get("args"), list):
        fields["args"] = list(map(_text, fields["args"]))
    for key in ("env", "headers"):
        if isinstance(fields.get(key), dict):
            fields[key] = {one: _text(value) for one, value in fields[key].items() if value is not None}
    oauth = fields.pop("oauth", None)
    if isinstance(oauth, dict) and (oauth := _picked(oauth, OAUTH_KEYS)):
        if isinstance(oauth.get("scopes"), str):
            oauth["scopes"] = oauth["scopes"].split()
        fields["oauth"] = oauth
    try:
        return checked(name, McpDefinition(**fields))
    except ValidationError as error:
        key, name = KEYS[str(error.errors()[0]["loc"][0])][0], storable(name[:80])
        raise Problem(
            f'The "{key}" of the MCP server {name} is not valid; correct it.',
            f"MCP 服务器 {name} 的“{key}”无效，请更正。",
        ) from None


def checked(name: str, definition: McpDefinition) -> McpDefinition:
    text, shown = json.dumps([name, definition.model_dump()], ensure_ascii=False), storable(name[:80])
    if storable(text) != text or re.search(r"(?<!\\)\\u0000", text) or not name.isprintable() or not name:
        raise Problem(
            f"The MCP server {shown!r} holds characters that are not text; type it again.",
            f"MCP 服务器 {shown!r} 含有非文本字符，请重新输入。",
        )
    if len(text) > LONGEST_ENTRY:
        raise Problem(
            f"The MCP server {shown} takes more than {LONGEST_ENTRY:,} characters; shorten it.",
            f"MCP 服务器 {shown} 的配置超过 {LONGEST_ENTRY:,} 个字符，请精简。",
        )
    if bool(definition.command.strip()) == bool(definition.url):
        raise Problem(
            f"The MCP server {shown} needs either a command or a URL; give exactly one.",
            f"MCP 服务器 {shown} 需要命令或网址，请填写其中一项。",
        )
    if definition.url and not re.match(r"(?i)https?://[^/\s]|\$\{", definition.url):
        raise Problem(
            f"The URL of the MCP server {shown} is not valid; start it with https:// or http://.",
            f"MCP 服务器 {shown} 的网址无效，请以 https:// 或 http:// 开头。",
        )
    return definition


def to_entry(definition: McpDefinition) -> dict[str, Any]:
    entry = {KEYS[field][0]: value for field, value in definition.model_dump().items() if value}
    if "oauth" in entry:
        entry["oauth"] = {OAUTH_KEYS[field][0]: value for field, value in entry["oauth"].items() if value}
    return entry
