"""How `deskhand mcp` prints its results."""

import json
import shlex

from deskhand.cli.backend import Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.model_tables import show_table
from deskhand.cli.terminal import inert, put, tell

WIDEST = 70
STATES = {
    "off": t("off", "已关闭"),
    "needs_approval": t("needs approval", "待批准"),
    "needs_input": t("needs a value", "缺少值"),
    "needs_sign_in": t("needs sign-in", "需要登录"),
    "idle": t("starts on use", "使用时启动"),
    "starting": t("starting", "启动中"),
    "running": t("running", "运行中"),
    "failed": t("failed", "失败"),
}


def _short(text: str) -> str:
    return text if len(text) <= WIDEST else f"{text[: WIDEST - 1]}…"


def _address(definition: Json) -> str:
    return _short(definition["url"] or shlex.join([definition["command"], *definition["args"]]))


def _advise(server: Json) -> None:
    id, state = server["id"], server["state"]
    if server["problem"]:
        tell(t(**server["problem"]), "red")
    steps = {
        "needs_approval": [f"approve {id}"],
        "needs_sign_in": [f"login {id}"],
        "needs_input": [f"input {id} {shlex.quote(name)}" for name in server["missing"]],
    }
    for step in steps.get(state, []):
        tell(t(f"Next: deskhand mcp {step}", f"下一步：deskhand mcp {step}"), "yellow")


def show_faults(faults: list[Json]) -> None:
    for fault in faults:
        tell(f"{fault['file']}: {t(**fault['problem'])}", "yellow")


def show_servers(servers: list[Json], as_json: bool) -> None:
    def cells(server: Json) -> list[str]:
        count = server["tools"]
        return [
            server["id"],
            t("replaced here", "在此处被替代") if server["replaced"] else STATES[server["state"]],
            "" if count is None else t(f"{count} tool{'s' * (count != 1)}", f"{count} 个工具"),
            _address(server["definition"]),
        ]

    empty = t(
        "There are no MCP servers; add one with `deskhand mcp add` or `deskhand mcp import`.",
        "还没有 MCP 服务器，可用 `deskhand mcp add` 或 `deskhand mcp import` 添加。",
    )
    show_table(servers, as_json, cells, empty)
    for server in [] if as_json else servers:
        _advise(server)


def entry_text(server: Json) -> str:
    """All of it, since this is what gets approved."""
    given = {key: value for key, value in server["definition"].items() if value}
    entry = json.dumps({server["name"]: given}, indent=2, ensure_ascii=False)
    return inert(f"{server['file']}\n{entry}\n{t('Digest: ', '摘要：')}{server['digest']}")


def show_entry(server: Json, as_json: bool) -> None:
    if as_json:
        put_json(server)
    else:
        put(entry_text(server))
        _advise(server)


def show_tools(tools: list[Json], as_json: bool) -> None:
    def cells(tool: Json) -> list[str]:
        claim = t("read-only", "只读") if tool["accepted"] else t("claims read-only", "自称只读")
        return [
            tool["name"],
            tool["setting"],
            claim if tool["read_only"] else "",
            _short(tool["description"]),
        ]

    show_table(tools, as_json, cells, t("There are no such tools.", "没有相应的工具。"))


def show_found(found: list[Json], as_json: bool) -> None:
    def cells(one: Json) -> list[str]:
        state = t("already here", "已存在") if one["present"] else t("new", "可导入")
        return [one["new_name"], state, ", ".join(one["apps"]), _address(one["definition"]), one["folder"]]

    show_table(found, as_json, cells, t("No MCP servers were found there.", "没有找到 MCP 服务器。"))
