"""Adding MCP servers: one by its options, a block of JSON, or those of other apps."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path

from deskhand.base.problems import Problem
from deskhand.base.text import Text
from deskhand.cli.backend import Backend
from deskhand.cli.language import t
from deskhand.cli.mcp_tables import show_faults, show_found, show_servers
from deskhand.cli.terminal import tell

APPS = ("claude-desktop", "claude-code", "cursor", "vscode")
LARGEST = 1_000_000


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not (equals or name in os.environ):
        raise Problem(
            "An --env is neither NAME=VALUE nor a variable that is set; correct it.",
            "有一个 --env 既不是“名称=值”，也不是已设置的变量，请更正。",
        )
    return name, value if equals else os.environ[name]


def _header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not (colon and name.strip()):
        raise Problem("Write each --header as 'NAME: VALUE'.", "请将 --header 写成 '名称: 值' 的形式。")
    return name.strip(), value.strip()


def _folder(options: Namespace) -> str:
    """A program runs in the user's home folder, where a path typed from here would mean another file."""
    if options.cwd:
        return str(os.path.abspath(os.path.expanduser(options.cwd)))
    paths = [word for index, word in enumerate(options.program) if index or os.path.dirname(word)]
    return os.getcwd() if any(os.path.exists(path) and not os.path.isabs(path) for path in paths) else ""


def add(backend: Backend, options: Namespace) -> int:
    misplaced = (options.env or options.cwd) if options.url else (options.header or options.transport)
    if bool(options.program) == bool(options.url) or misplaced:
        raise Problem(
            "Give either `-- COMMAND...`, with --env and --cwd, or --url, with --header and --transport.",
            "请提供 `-- 命令...`（可配合 --env、--cwd）或 --url（可配合 --header、--transport），二者取一。",
        )
    command, *args = options.program or [""]
    definition = {
        "command": command,
        "args": args,
        "env": dict(map(_variable, options.env)),
        "cwd": _folder(options),
        "url": options.url,
        "transport": options.transport,
        "headers": dict(map(_header, options.header)),
    }
    added = backend.call("POST", "/mcp/servers", {"name": options.name, "definition": definition})
    show_servers([added], options.json)
    return 0


def _read(source: str) -> str:
    if source.lstrip().startswith(("{", '"')):
        return source
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError:
        data = None
    if data is None or len(data) > LARGEST or not (text := Text.decode(data)):
        raise Problem(
            "This is neither JSON nor a text file of at most 1 MB; give one, or - for standard input.",
            "这既不是 JSON，也不是 1 MB 以内的文本文件，请重新指定，或用 - 表示标准输入。",
        )
    return text.content


def add_json(backend: Backend, options: Namespace) -> int:
    text = _read(options.entry or options.first)
    if options.entry:
        text = f'{{"mcpServers": {{{json.dumps(options.first)}: {text}\n}}}}'
    added = backend.call("POST", "/mcp/servers/paste", {"text": text, "replace": options.replace})
    show_servers(added, options.json)
    return 0


def bring(backend: Backend, options: Namespace) -> int:
    findings = backend.call("GET", "/mcp/servers/import")
    found = [one for one in findings["found"] if options.app in (None, *one["apps"])]
    show_faults(findings["faults"])
    if not (options.names or options.all):
        show_found(found, options.json)
        if not options.json and any(not one["present"] for one in found):
            tell(t("To import, add their names or --all.", "加上名称或 --all 即可导入。"), "dim")
        return 0
    for name in set(options.names) - {one["new_name"] for one in found}:
        raise Problem(
            f"No server {name} was found; `deskhand mcp import` lists those that were.",
            f"没有找到服务器 {name}，可用 `deskhand mcp import` 查看找到的服务器。",
        )
    wanted = [one for one in found if options.all or one["new_name"] in options.names]
    if keys := [one["key"] for one in wanted if not one["present"]]:
        show_servers(backend.call("POST", "/mcp/servers/import", {"keys": keys}), options.json)
    else:
        tell(t("There is nothing new to import.", "没有可导入的新服务器。"))
    return 0
