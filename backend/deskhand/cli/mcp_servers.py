"""Looking at, starting, approving and signing in to the MCP servers that there are."""

import os
from argparse import Namespace
from typing import Any
from urllib.parse import quote, urlencode

from deskhand.base.problems import Problem
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.mcp_tables import entry_text, show_entry, show_faults, show_servers, show_tools
from deskhand.cli.model_options import secret
from deskhand.cli.terminal import can_ask, command_output, inert, put, tell


def _route(options: Namespace, path: str = "", **query: str) -> str:
    return f"/mcp/servers{path}?{urlencode({'workspace': os.path.abspath(options.dir or '.'), **query})}"


class _Named:
    """The server that the command names, by its id or else its name. `state` is as last heard."""

    def __init__(self, backend: Backend, options: Namespace, *, brought: bool = False) -> None:
        self._backend, self._options = backend, options
        servers = backend.call("GET", _route(options))["servers"]
        servers = [one for one in servers if one["source"] == "workspace" or not brought]
        found = [one for key in ("id", "name", "prefix") for one in servers if one[key] == options.name]
        if not found:
            en, zh = ("The workspace has", "工作文件夹中") if brought else ("There is", "")
            raise Problem(
                f"{en} no MCP server {options.name}; `deskhand mcp list` shows those that exist.",
                f"{zh}没有 MCP 服务器 {options.name}，可用 `deskhand mcp list` 查看已有的服务器。",
            )
        self.state: Json = found[0]

    def call(self, method: str, path: str, body: Json | None = None, **query: str) -> Any:
        return self._backend.call(method, _route(self._options, f"/{self.state['id']}{path}", **query), body)

    def change(self, method: str, path: str, body: Json | None = None, **query: str) -> None:
        self.state = self.call(method, path, body, **query)

    def settle(self) -> None:
        while self.state["state"] == "starting":
            self.change("POST", "/start")

    def show(self) -> int:
        show_servers([self.state], self._options.json)
        return 0

    def tools(self) -> list[Json]:
        """Starts it only if it has never listed them."""
        if self.state["tools"] is None:
            self.change("POST", "/start")
            self.settle()
        if self.state["tools"] is None and self.state["problem"]:
            raise Problem(**self.state["problem"])
        if self.state["tools"] is None:
            self.show()
            raise Problem("Its tools are unknown until it has started.", "服务器启动后才能获知其工具。")
        return list(self.call("GET", "/tools"))

    def show_start(self) -> int:
        self.settle()
        self.show()
        return int(self.state["state"] != "running")


def listing(backend: Backend, options: Namespace) -> int:
    overview = backend.call("GET", _route(options))
    show_servers(overview["servers"], options.json)
    show_faults(overview["faults"])
    return 0


def show(backend: Backend, options: Namespace) -> int:
    show_entry(_Named(backend, options).state, options.json)
    return 0


def start(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).change("POST", "/start", restart="true")
    return server.show_start()


def tools(backend: Backend, options: Namespace) -> int:
    show_tools(_Named(backend, options).tools(), options.json)
    return 0


def set_tool(backend: Backend, options: Namespace) -> int:
    server = _Named(backend, options)
    known = {tool["name"] for tool in server.tools()}
    name = options.tool if options.tool in known else f"{server.state['prefix']}__{options.tool}"
    changed = server.call("PUT", f"/tools/{quote(name, safe='')}", {"setting": options.setting})
    show_tools([tool for tool in changed if tool["name"] == name], options.json)
    return 0


def accept(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).tools()
    show_tools([tool for tool in server.call("POST", "/accept-read-only") if tool["accepted"]], options.json)
    return 0


def logs(backend: Backend, options: Namespace) -> int:
    for line in _Named(backend, options).call("GET", "/log")["lines"]:
        if options.json:
            put_json({"line": line})
        else:
            put(inert(command_output(line)))
    return 0


def enable(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).change("PUT", "/enabled", {"enabled": True})
    return server.show()


def disable(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).change("PUT", "/enabled", {"enabled": False})
    return server.show()


def remove(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).call("DELETE", "")
    if options.json:
        put_json({"removed": server.state["id"]})
    else:
        tell(t(f"Removed {server.state['name']}.", f"已删除 {server.state['name']}。"))
    return 0


def give(backend: Backend, options: Namespace) -> int:
    server = _Named(backend, options)
    if not (value := secret(f"{inert(options.input)}: ")):
        raise Problem("No value was given; type one, or pipe it in.", "未提供值，请输入或通过管道传入。")
    server.change("PUT", "/inputs", {"values": {options.input: value}})
    return server.show()


def _agrees(server: Json) -> bool:
    if not can_ask():
        raise Problem(
            "Nothing was approved; if you trust this, run it again with --digest DIGEST or --yes.",
            "尚未批准。如果信任以上内容，请加上 --digest 摘要 或 --yes 重新运行。",
        )
    if server["definition"]["command"]:
        tell(t("It runs outside the sandbox, with your rights.", "它会以你的权限在沙箱外运行。"), "yellow")
    tell(t("Approve? [y/N] ", "是否批准？[y/N] "), end="")
    try:
        return input().strip().lower() in ("y", "yes", "是")
    except EOFError:
        return False


def approve(backend: Backend, options: Namespace) -> int:
    server = _Named(backend, options, brought=True)
    if not options.digest:
        tell(entry_text(server.state))
        if not (options.yes or _agrees(server.state)):
            return 1
    server.change("POST", "/approve", {"digest": options.digest or server.state["digest"]})
    server.settle()
    return server.show()


def login(backend: Backend, options: Namespace) -> int:
    server = _Named(backend, options)
    url = server.call("POST", "/sign-in")["url"]
    if options.json:
        put_json({"url": url})
    else:
        tell(t(f"Open this in a browser to sign in:\n{url}", f"请在浏览器中打开以登录：\n{url}"), "bold")
    prompt = t("The address that the browser ended up at: ", "浏览器最后停留的地址：")
    server.change("POST", "/sign-in/finish", {"address": secret(prompt) if options.paste else ""})
    while server.state["sign_in_url"]:
        server.change("POST", "/sign-in/finish", {})
    return server.show_start()


def logout(backend: Backend, options: Namespace) -> int:
    (server := _Named(backend, options)).change("DELETE", "/sign-in")
    return server.show()
