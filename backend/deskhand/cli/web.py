"""Choosing and testing search engines."""

import os
from argparse import ArgumentParser, Namespace

from deskhand.base.problems import Problem
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.model_options import secret
from deskhand.cli.terminal import put

KEYED = ("tavily", "brave")


def _from_here(**fields: object) -> Json:
    return {"environment": dict(os.environ), **fields}


def _standing(engine: Json, state: Json) -> str:
    if not engine["in_use"]:
        return t("no key", "无密钥") if engine["name"] in KEYED else t("off", "未启用")
    if engine["saved"]:
        return t("on, with a saved key", "已启用，使用已保存的密钥")
    if variable := engine["variable"]:
        return t(f"on, with {variable}", f"已启用，使用 {variable}")
    address = state["settings"]["searxng_url"]
    return (
        t(f"on, at {address}", f"已启用，地址为 {address}")
        if engine["name"] == "searxng"
        else t("on", "已启用")
    )


def _list(backend: Backend, options: Namespace) -> int:
    state = backend.call("POST", "/web/engines", _from_here())
    for engine in state["engines"]:
        if options.json:
            put_json(engine)
        else:
            put(f"{engine['name']:<12}{_standing(engine, state)}")
    return 0


def _test(backend: Backend, options: Namespace) -> int:
    trials = backend.call("POST", "/web/test", _from_here())
    if not trials:
        raise Problem(
            "No search engine is on; choose some with `deskhand web engines`.",
            "未启用任何搜索引擎，请用 `deskhand web engines` 选择。",
        )
    for trial in trials:
        count, seconds = trial["results"], trial["seconds"]
        good = t(
            f"{count} result{'s' * (count != 1)} in {seconds:.1f} s", f"{count} 条结果，用时 {seconds:.1f} 秒"
        )
        if options.json:
            put_json(trial)
        else:
            put(f"{trial['name']:<12}{words(trial['problem']) if trial['problem'] else good}")
    return int(all(trial["problem"] for trial in trials))


def _key(backend: Backend, options: Namespace) -> int:
    key = "" if options.remove else secret(t("API key: ", "API 密钥："))
    if not (key or options.remove):
        raise Problem("No key was given; paste one, or pipe it in.", "未提供密钥，请粘贴密钥或通过管道传入。")
    backend.call("PUT", f"/web/keys/{options.engine}", _from_here(key=key))
    return _list(backend, options)


def _engines(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", "/web/settings", {"engines": [] if options.names == ["none"] else options.names})
    return _list(backend, options)


def _searxng(backend: Backend, options: Namespace) -> int:
    backend.call("PATCH", "/web/settings", {"searxng_url": None if options.url == "none" else options.url})
    return _list(backend, options)


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.set_defaults(action=_list, json=False)
    commands = parser.add_subparsers(metavar="ACTION")
    for word, action, help in (
        ("list", _list, t("show the engines, in the order they are tried", "按尝试顺序列出搜索引擎")),
        ("test", _test, t("try a search on each engine in use", "用每个已启用的引擎试搜一次")),
    ):
        command = commands.add_parser(word, help=help)
        command.set_defaults(action=action)
        command.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    key = commands.add_parser("key", help=t("save an engine's API key", "保存搜索引擎的 API 密钥"))
    key.set_defaults(action=_key)
    key.add_argument("engine", choices=KEYED)
    key.add_argument("--remove", action="store_true", help=t("forget the saved key", "删除已保存的密钥"))
    engines = commands.add_parser("engines", help=t("choose the engines without a key", "选择免密钥的引擎"))
    engines.set_defaults(action=_engines)
    engines.add_argument(
        "names", nargs="+", metavar="NAME", help=t("in order, or none", "按顺序列出，或 none")
    )
    searxng = commands.add_parser("searxng", help=t("set a SearXNG server", "设置 SearXNG 服务器"))
    searxng.set_defaults(action=_searxng)
    searxng.add_argument("url", metavar="URL", help=t("its address, or none", "其地址，或 none"))
