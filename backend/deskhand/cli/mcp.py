"""The command line of `deskhand mcp`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from deskhand.cli import mcp_adding, mcp_servers
from deskhand.cli.backend import Backend
from deskhand.cli.language import t

Add = Callable[..., ArgumentParser]


class _Parser(ArgumentParser):
    """What follows `--` is a server's command. argparse would lose it after an option, or drop its `--`."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self.get_default("program") is None or "--" not in args:
            return super().parse_known_args(args, namespace)
        end = args.index("--")
        options, rest = super().parse_known_args(args[:end], namespace)
        options.program = args[end + 1 :]
        return options, rest


def _flag(parser: ArgumentParser, name: str, help: str) -> None:
    parser.add_argument(name, action="store_true", help=help)


def _adding(add: Add) -> None:
    new = add("add", mcp_adding.add, t("add a program or a URL", "添加程序或网址"), "name")
    new.set_defaults(program=[])
    new.usage = "%(prog)s NAME [OPTIONS] -- COMMAND...\n       %(prog)s NAME [OPTIONS] --url URL"
    new.add_argument("--url", default="", help=t("of a remote server", "远程服务器的网址"))
    new.add_argument("--transport", choices=("http", "sse"), help=t("default: both", "默认两种都尝试"))
    new.add_argument("--header", "-H", action="append", default=[], metavar="'NAME: VALUE'")
    new.add_argument(
        "--env",
        "-e",
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help=t("without a value, the one that it has now", "不写值时使用该变量当前的值"),
    )
    new.add_argument("--cwd", metavar="DIR", help=t("where the program runs", "程序的运行文件夹"))
    block = add("add-json", mcp_adding.add_json, t("add an mcpServers block", "添加 mcpServers 配置"))
    block.add_argument("first", metavar="JSON|FILE|-|NAME")
    block.add_argument(
        "entry", nargs="?", metavar="JSON", help=t("after NAME, that server's entry", "跟在名称后的单项配置")
    )
    _flag(block, "--replace", t("overwrite those of the same name", "覆盖同名的服务器"))
    bring = add("import", mcp_adding.bring, t("from Claude, Cursor and VS Code", "从其他应用导入"))
    bring.add_argument("names", nargs="*", metavar="NAME", help=t("none: only list them", "不写则仅列出"))
    bring.add_argument("--from", dest="app", choices=mcp_adding.APPS, help=t("only this app", "仅此应用"))
    _flag(bring, "--all", t("all that are new", "导入全部新服务器"))


def _using(add: Add) -> None:
    add("list", mcp_servers.listing, t("list the servers", "列出服务器"))
    for name, action, help in (
        ("show", mcp_servers.show, t("show a server's entry", "查看服务器的配置")),
        ("start", mcp_servers.start, t("start or restart it, as a test", "启动或重启服务器以进行测试")),
        ("tools", mcp_servers.tools, t("list its tools", "列出其工具")),
        ("logs", mcp_servers.logs, t("print its log", "显示其日志")),
        ("enable", mcp_servers.enable, t("switch it on", "开启")),
        ("disable", mcp_servers.disable, t("switch it off", "关闭")),
        ("remove", mcp_servers.remove, t("remove it, with its secrets", "删除服务器及其密钥")),
        ("accept-read-only", mcp_servers.accept, t("trust its read-only claims", "采信其工具的只读声明")),
        ("logout", mcp_servers.logout, t("sign out", "退出登录")),
    ):
        add(name, action, help, "name")
    login = add("login", mcp_servers.login, t("sign in", "登录"), "name")
    _flag(login, "--paste", t("the browser is on another computer", "浏览器在另一台电脑上"))
    setting = add(
        "set", mcp_servers.set_tool, t("set whether a tool asks", "设置工具是否需确认"), "name", "tool"
    )
    setting.add_argument("setting", choices=("automatic", "ask", "off"))
    add("input", mcp_servers.give, t("type or pipe in a secret", "输入或通过管道传入密钥"), "name", "input")
    approve = add(
        "approve", mcp_servers.approve, t("approve a workspace's", "批准工作文件夹的服务器"), "name"
    )
    approve.add_argument("--digest", help=t("the one that `show` printed", "`show` 显示的摘要"))
    _flag(approve, "--yes", t("do not confirm", "不再确认"))


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.set_defaults(action=mcp_servers.listing)
    _flag(parser, "--json", as_json := t("print JSON Lines", "输出 JSON Lines"))
    commands = parser.add_subparsers(metavar="ACTION", parser_class=_Parser)

    def add(name: str, action: Callable[[Backend, Namespace], int], help: str, *words: str) -> ArgumentParser:
        command = commands.add_parser(name, help=help, description=help)
        command.set_defaults(action=action)
        for word in words:
            command.add_argument(word, metavar=word.upper())
        command.add_argument("--json", action="store_true", default=SUPPRESS, help=as_json)
        command.add_argument(
            "--dir",
            default=SUPPRESS,
            help=t("the workspace (default: here)", "工作文件夹（默认为当前文件夹）"),
        )
        return command

    _adding(add)
    _using(add)
