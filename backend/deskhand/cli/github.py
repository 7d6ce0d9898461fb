"""Signing in to GitHub, and out."""

import os
import time
from argparse import ArgumentParser, Namespace

from deskhand.base.problems import Problem
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.model_options import secret
from deskhand.cli.terminal import can_ask, put, tell

LIMITS = {
    "core": t("Requests", "请求"),
    "search": t("Searches", "搜索"),
    "code_search": t("Code searches", "代码搜索"),
}


def _from_here(**fields: object) -> Json:
    return {"environment": dict(os.environ), **fields}


def _show(standing: Json) -> None:
    site, login, variable = standing["url"], standing["login"], standing["variable"]
    if not (standing["saved"] or variable):
        put(t(f"Not signed in to {site}: public reads only.", f"未登录 {site}，只能读取公开内容。"))
    else:
        en, zh = (f" as {login}", f"，账号为 {login}") if login else ("", "")
        source = t(f" (from {variable})", f"（来自 {variable}）") if variable else ""
        put(t(f"Signed in to {site}{en}{source}.", f"已登录 {site}{zh}{source}。"))
    for rate in standing["limits"]:
        name, left, limit = LIMITS[rate["name"]], rate["remaining"], rate["limit"]
        until = time.strftime("%H:%M", time.localtime(rate["resets_at"]))
        put(
            t(
                f"{name}: {left:,} of {limit:,} left until {until}",
                f"{name}：剩余 {left:,}/{limit:,}，{until} 重置",
            )
        )


def _with_code(backend: Backend) -> Json:
    device = backend.call("POST", "/github/device", _from_here())
    url, code = device["url"], device["code"]
    tell(t(f"Open {url} and enter {code}", f"请打开 {url} 并输入 {code}"), "bold")
    try:
        while device and not device["problem"]:
            device = backend.call("GET", "/github?wait=30")["device"]
    finally:
        backend.call("DELETE", "/github/device")
    if device:
        raise Problem(**device["problem"])
    return dict(backend.call("POST", "/github/test", _from_here()))


def _read_token(site: str) -> str:
    if can_ask():
        tell(t(f"Make a token at {site}/settings/tokens", f"可在 {site}/settings/tokens 创建令牌"), "dim")
    return secret(t("Token: ", "令牌："))


def _login(backend: Backend, options: Namespace) -> int:
    settings = backend.call("GET", "/github")["settings"]
    if options.way == "device" or (not options.way and settings["client_id"] and can_ask()):
        _show(_with_code(backend))
    elif token := _read_token(settings["url"]):
        _show(backend.call("PUT", "/github/token", _from_here(token=token)))
    else:
        raise Problem(
            "No token was given; paste one, or pipe it in.", "未提供令牌，请粘贴令牌或通过管道传入。"
        )
    return 0


def _logout(backend: Backend, options: Namespace) -> int:
    variable = backend.call("POST", "/github/sign-out", _from_here())["variable"]
    tell(t("Deskhand keeps no GitHub token now.", "Deskhand 已不再保存 GitHub 令牌。"))
    if variable:
        tell(
            t(f"{variable} still signs you in; unset it.", f"{variable} 仍会让你保持登录，请取消该变量。"),
            "yellow",
        )
    return 0


def _status(backend: Backend, options: Namespace) -> int:
    (put_json if options.json else _show)(backend.call("POST", "/github/test", _from_here()))
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.set_defaults(action=_status, json=False)
    commands = parser.add_subparsers(metavar="ACTION")
    signing_in = commands.add_parser("login", help=t("sign in", "登录"))
    signing_in.set_defaults(action=_login)
    ways = signing_in.add_mutually_exclusive_group()
    for way, help in (
        ("token", t("paste a token, or pipe it in", "粘贴令牌，或通过管道传入")),
        ("device", t("enter a code on GitHub", "在 GitHub 上输入验证码")),
    ):
        ways.add_argument(f"--{way}", dest="way", action="store_const", const=way, help=help)
    commands.add_parser("logout", help=t("forget the token", "删除已保存的令牌")).set_defaults(action=_logout)
    status = commands.add_parser("status", help=t("show the account and rate limit", "查看账号和请求限额"))
    status.add_argument("--json", action="store_true", help=t("print JSON", "输出 JSON"))
