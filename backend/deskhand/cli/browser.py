"""Which browser Deskhand drives, downloading one, and forgetting its sign-ins."""

import os
from argparse import ArgumentParser, Namespace

from deskhand.base.problems import Problem
from deskhand.cli.asking import yes_or_no
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.terminal import can_ask, put, tell

SOURCES = {
    "setting": t("from browser.program", "来自 browser.program"),
    "installed": t("installed", "已安装"),
    "bundled": t("bundled", "随应用附带"),
    "downloaded": t("downloaded", "已下载"),
}


def _line(found: Json) -> str:
    return f"{found['name']} ({SOURCES[found['source']]})  {found['path']}"


def _status(backend: Backend, options: Namespace) -> int:
    status = backend.call("GET", "/browser")
    if options.json:
        put_json(status)
    if not (chosen := status["chosen"]):
        raise Problem(**status["problem"])
    if not options.json:
        put(_line(chosen))
        for other in status["found"]:
            if other["path"] != chosen["path"]:
                put(t("Also found: ", "另外找到：") + _line(other))
    return 0


def _install(backend: Backend, options: Namespace) -> int:
    status, shown = backend.call("POST", "/browser/download", {"environment": dict(os.environ)}), None
    try:
        while (download := status["download"]) and not download["problem"]:
            if shown != (shown := download["percent"]):
                doing = t("Downloading Chromium", "正在下载 Chromium")
                tell(f"{doing}  {shown}%  {download['size']}".rstrip())
            status = backend.call("GET", "/browser?wait=0.5")
    except KeyboardInterrupt:
        backend.call("DELETE", "/browser/download")
        raise
    if download:
        raise Problem(**download["problem"])
    for found in status["found"]:
        if found["source"] == "downloaded":
            put(_line(found))
            return 0
    raise Problem(
        "The download was stopped elsewhere; run the command again.", "下载已在别处停止，请重新运行此命令。"
    )


def _reset(backend: Backend, options: Namespace) -> int:
    if not (options.yes or can_ask()):
        raise Problem(
            "This signs Deskhand's browser out of every site; add --yes to go ahead.",
            "此操作会让 Deskhand 的浏览器退出所有网站，请加上 --yes 以继续。",
        )
    question = t("Sign Deskhand's browser out of every site?", "要让 Deskhand 的浏览器退出所有网站吗？")
    if options.yes or yes_or_no(question):
        backend.call("DELETE", "/browser/profile")
        tell(t("The browser has forgotten its sign-ins.", "浏览器已清除所有登录状态。"))
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.set_defaults(action=_status, json=False)
    commands = parser.add_subparsers(metavar="ACTION")
    status = commands.add_parser("status", help=t("show which browser is used", "查看使用的是哪个浏览器"))
    status.add_argument("--json", action="store_true", help=t("print JSON", "输出 JSON"))
    commands.add_parser("install", help=t("download Chromium", "下载 Chromium")).set_defaults(action=_install)
    reset = commands.add_parser("reset", help=t("forget every sign-in", "清除所有登录状态"))
    reset.set_defaults(action=_reset)
    reset.add_argument("--yes", action="store_true", help=t("do not ask", "不再询问"))
