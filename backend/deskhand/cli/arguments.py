"""The command line. It uses argparse because a CLI framework's import would outlast a whole command."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from types import ModuleType

from deskhand import __version__
from deskhand.cli.language import t

MODES = ("plan", "ask", "execute", "auto")


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(
                t(f"give a whole number from {least} to {most}", f"应为 {least} 到 {most} 的整数")
            )
        return int(text)

    return number


def amount(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) > 0):
        raise ArgumentTypeError(t("give a number above 0, such as 2.5", "应为大于 0 的数字，如 2.5"))
    return float(text)


def _add_run_options(parser: ArgumentParser, default: object) -> None:
    def add(name: str, help: str, **details: object) -> None:
        parser.add_argument(name, help=help, default=default, **details)  # type: ignore[arg-type]

    add("--dir", t("the folder to work in (default: this one)", "工作文件夹（默认为当前文件夹）"))
    add("--project", t("work in this project", "在此项目中工作"), metavar="NAME")
    add("--conversation", t("continue this conversation", "继续此对话"), metavar="ID")
    add(
        "--mode",
        t("what proceeds without asking (default: execute)", "哪些操作无需确认（默认 execute）"),
        choices=MODES,
    )
    add("--model", t("PROVIDER/MODEL, such as openai/gpt-5", "服务商/模型，如 openai/gpt-5"))
    add(
        "--attach",
        t("attach a file, folder or ZIP", "附加文件、文件夹或 ZIP"),
        action="append",
        metavar="FILE",
    )
    add(
        "--max-steps",
        t("pause after N steps (default: 500)", "N 步后暂停（默认 500）"),
        type=between(1, 10**9),
        metavar="N",
    )
    add("--budget", t("pause at this cost", "费用达到此数额时暂停"), type=amount, metavar="AMOUNT")
    add(
        "--token-budget",
        t("pause at N tokens of unpriced models", "未定价模型的用量达到 N 个 token 时暂停"),
        type=between(1, 10**12),
        metavar="N",
    )


def _add_safety_commands(add: Callable[..., ArgumentParser]) -> None:
    for name, help in (
        ("undo", t("undo a run's file changes", "撤销运行的文件更改")),
        ("redo", t("redo them", "重做这些更改")),
    ):
        undo = add(name, help, "id", json=True)
        undo.add_argument(
            "--run", help=t("default: the last that changed files", "默认为最近更改过文件的运行")
        )
        undo.add_argument("--file", action="append", metavar="PATH", help=t("only this file", "仅此文件"))
        undo.add_argument("--preview", action="store_true", help=t("change nothing", "仅预览"))
        undo.add_argument("--yes", action="store_true", help=t("do not confirm", "不再确认"))
        undo.add_argument(
            "--uncertain", action="store_true", help=t("uncertain changes too", "包括不确定的更改")
        )
    mode = add("mode", t("change the mode of a run that is under way", "更改当前运行的模式"), "id")
    mode.add_argument("new_mode", choices=MODES)
    add("grants", t("list what you have granted", "列出授权"), json=True)
    grant = add("grant", t("allow something beforehand, in this project", "在此项目中预先授权"))
    kinds = (
        "read",
        "write",
        "connect",
        "connect_private",
        "visit",
        "interact",
        "unconfined",
        "push",
        "sign_in",
        "discard",
        "send",
        "external",
        "external_project",
    )
    grant.add_argument("kind", choices=kinds)
    grant.add_argument(
        "target",
        metavar="TARGET",
        help=t("a path, host, host:port or command", "路径、主机、主机:端口或命令"),
    )
    grant.add_argument(
        "--dir", default=SUPPRESS, help=t("the project (default: this folder)", "项目（默认为当前文件夹）")
    )
    grant.add_argument("--always", action="store_true", help=t("in every project", "适用于所有项目"))
    add("revoke", t("revoke a grant", "撤销授权"), "grant")
    trust = add("trust", t("run a project's commands outside the sandbox", "让项目的命令在沙箱外运行"))
    trust.add_argument("folder", nargs="?", default=".", metavar="DIR")
    audit = add("audit", t("print the audit log", "显示审计日志"), json=True)
    audit.add_argument("--conversation", default=SUPPRESS, metavar="ID")
    for name in ("--decision", "--kind", "--text"):
        audit.add_argument(name)
    audit.add_argument("--limit", type=between(1, 5000), default=50, metavar="N")
    audit.add_argument(
        "--export", choices=("csv", "json"), help=t("all that matches, as a file", "导出全部匹配项")
    )


def _history() -> ModuleType:
    from deskhand.cli import history

    return history


def _models() -> ModuleType:
    from deskhand.cli import models

    return models


def _web() -> ModuleType:
    from deskhand.cli import web

    return web


def _browser() -> ModuleType:
    from deskhand.cli import browser

    return browser


def _usage() -> ModuleType:
    from deskhand.cli import usage

    return usage


def _projects() -> ModuleType:
    from deskhand.cli import projects

    return projects


def _searching() -> ModuleType:
    from deskhand.cli import searching

    return searching


def _configuring() -> ModuleType:
    from deskhand.cli import configuring

    return configuring


def _backups() -> ModuleType:
    from deskhand.cli import backups

    return backups


def _mcp() -> ModuleType:
    from deskhand.cli import mcp

    return mcp


def _github() -> ModuleType:
    from deskhand.cli import github

    return github


def _skills() -> ModuleType:
    from deskhand.cli import skills

    return skills


def _plugins() -> ModuleType:
    from deskhand.cli import plugins

    return plugins


# Their modules load only when they are named. `arguments(name, parser)` there fills in the parser, and sets
# `action` to the function that takes the backend and the options.
ON_DEMAND = {
    "send": (_history, t("give a message to a run that is under way", "向正在进行的运行发送消息")),
    "retry": (_history, t("ask again, with the same or an edited message", "用原消息或修改后的消息重试")),
    "rewind": (_history, t("go back to before a message", "回退到某条消息之前")),
    "fork": (_history, t("copy a conversation up to a message", "复制对话到某条消息为止")),
    "delete": (_history, t("delete a message", "删除消息")),
    "clear": (_history, t("start a conversation over", "清空对话")),
    "export": (_history, t("print a conversation as Markdown or JSON", "将对话导出为 Markdown 或 JSON")),
    "rename": (_projects, t("rename a conversation", "重命名对话")),
    "pin": (_projects, t("pin a conversation, or unpin it", "置顶或取消置顶对话")),
    "archive": (_projects, t("archive a conversation, or bring it back", "归档或恢复对话")),
    "remove": (_projects, t("delete a conversation for good", "永久删除对话")),
    "project": (_projects, t("list, add and change projects", "列出、添加和修改项目")),
    "search": (_searching, t("search all conversations", "搜索全部对话")),
    "config": (_configuring, t("show, change, export and import settings", "查看、修改、导出和导入设置")),
    "status": (_configuring, t("show the backend's state", "查看后端状态")),
    "log": (_configuring, t("print the backend's log", "显示后端日志")),
    "model": (_models, t("list, add, test and download models", "列出、添加、测试和下载模型")),
    "web": (_web, t("choose and test search engines", "选择和测试搜索引擎")),
    "browser": (_browser, t("show, install and reset the browser", "查看、安装和重置浏览器")),
    "usage": (_usage, t("show tokens and cost", "查看用量和费用")),
    "budget": (_usage, t("show or set the budgets", "查看或设置预算")),
    "mcp": (_mcp, t("list, add and import MCP servers", "列出、添加和导入 MCP 服务器")),
    "github": (_github, t("sign in to GitHub, or out", "登录或退出 GitHub")),
    "skill": (_skills, t("list, show and install skills", "列出、查看和安装技能")),
    "plugin": (_plugins, t("list, install and scaffold plugins", "列出、安装和创建插件")),
    "backup": (_backups, t("save all that Deskhand stores to a file", "将 Deskhand 的全部数据备份到文件")),
    "restore": (_backups, t("bring back a backup", "从备份恢复")),
}


def parse() -> Namespace:
    parser = ArgumentParser(
        prog="deskhand",
        description=t(
            "Give it a folder and a task. Without a command, chat in the terminal.",
            "给它一个文件夹和一个任务。不带命令时在终端中聊天。",
        ),
    )
    parser.add_argument("--version", action="version", version=__version__)
    _add_run_options(parser, None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, help: str, *positionals: str, json: bool = False) -> ArgumentParser:
        command = commands.add_parser(name, help=help, description=help)
        for positional in positionals:
            command.add_argument(positional, metavar=positional.upper())
        if json:
            command.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
        return command

    run = add(
        "run",
        t("do one task; - reads it from standard input", "执行一个任务；- 表示从标准输入读取"),
        "prompt",
        json=True,
    )
    _add_run_options(run, SUPPRESS)
    resume = add("resume", t("continue a run", "继续运行"), "id", json=True)
    resume.add_argument("--model", default=SUPPRESS, help=t("continue with this model", "改用此模型继续"))
    resume.add_argument("--mode", choices=MODES, default=SUPPRESS, help=t("in this mode", "改用此模式"))
    listing = add("list", t("list conversations", "列出对话"), json=True)
    listing.add_argument("--archived", action="store_true", help=t("the archived ones", "仅列出已归档的对话"))
    listing.add_argument("--project", default=SUPPRESS, metavar="NAME", help=t("of this project", "仅此项目"))
    add("show", t("print a conversation", "显示对话"), "id", json=True)
    add("stop", t("stop a run", "停止运行"), "id")
    add("pending", t("list what waits for you", "列出待处理的请求"), json=True)
    approve = add("approve", t("approve a request", "批准请求"), "request")
    scopes = ("once", "conversation", "project", "always")
    approve.add_argument("--scope", choices=scopes, default="once", help=t("how long it holds", "有效范围"))
    deny = add("deny", t("deny a request", "拒绝请求"), "request")
    deny.add_argument("--note", default="", help=t("tell the model why", "向模型说明原因"))
    add("answer", t("answer a question", "回答问题"), "request", "text")
    _add_safety_commands(add)
    for name, (module, help) in ON_DEMAND.items():
        command = add(name, help)
        if name in sys.argv:
            module().arguments(name, command)
    serve = add("serve", t("run the backend and the web app", "运行后端和网页应用"), json=True)
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument(
        "--port",
        type=between(0, 65535),
        help=t("default: the last one; 0: a free one", "默认沿用上次的端口；0 为自动选择"),
    )
    serve.add_argument(
        "--exit-with-stdin", action="store_true", help=t("end when input closes", "输入关闭时退出")
    )
    add("link", t("print a one-time sign-in link", "生成一次性登录链接"))
    doctor = add("doctor", t("check this installation", "检查安装情况"), json=True)
    doctor.add_argument("--test-model", action="store_true", help=t("also try the model", "同时测试模型"))
    options = parser.parse_args()
    options.attach = options.attach or []
    return options
