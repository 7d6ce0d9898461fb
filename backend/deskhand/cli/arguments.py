"""The command line. It uses argparse because a CLI framework's import would outlast a whole command."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from deskhand import __version__
from deskhand.cli.language import t

MODES = ("plan", "ask", "execute", "auto")


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(
                t(f"give a whole number from {least} to {most}", f"应为 {least} 到 {most} 的整数")
            )
        return int(text)

    return number


def _add_run_options(parser: ArgumentParser, default: object) -> None:
    def add(name: str, help: str, **details: object) -> None:
        parser.add_argument(name, help=help, default=default, **details)  # type: ignore[arg-type]

    add("--dir", t("the folder to work in (default: this one)", "工作文件夹（默认为当前文件夹）"))
    add("--conversation", t("continue this conversation", "继续此对话"), metavar="ID")
    add(
        "--mode",
        t("what proceeds without asking (default: execute)", "哪些操作无需确认（默认 execute）"),
        choices=MODES,
    )
    add("--model", t("PROVIDER/MODEL, such as openai/gpt-5", "服务商/模型，如 openai/gpt-5"))
    add("--attach", t("attach a file or image", "附加文件或图片"), action="append", metavar="FILE")
    add(
        "--max-steps",
        t("pause after N steps (default: 500)", "N 步后暂停（默认 500）"),
        type=_between(1, 10**9),
        metavar="N",
    )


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
    add("list", t("list conversations", "列出对话"), json=True)
    add("show", t("print a conversation", "显示对话"), "id", json=True)
    add("stop", t("stop a run", "停止运行"), "id")
    add("pending", t("list what waits for you", "列出待处理的请求"), json=True)
    approve = add("approve", t("approve a request", "批准请求"), "request")
    approve.add_argument(
        "--always", action="store_true", help=t("for the whole conversation", "在本对话中总是允许")
    )
    deny = add("deny", t("deny a request", "拒绝请求"), "request")
    deny.add_argument("--note", default="", help=t("tell the model why", "向模型说明原因"))
    add("answer", t("answer a question", "回答问题"), "request", "text")
    serve = add("serve", t("run the backend and the web app", "运行后端和网页应用"), json=True)
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument(
        "--port", type=_between(0, 65535), default=0, help=t("default: a free one", "默认自动选择")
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
