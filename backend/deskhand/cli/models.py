"""`deskhand model`."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from urllib.parse import quote

from deskhand.base.problems import Problem
from deskhand.cli import model_options, pulling
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.model_tables import show_found, show_library, show_models, show_providers, show_report
from deskhand.cli.terminal import tell

ROLES = ("main", "fast", "vision", "fallbacks")


def _from_here(**fields: object) -> Json:
    return {**fields, "environment": dict(os.environ)}


def _list(backend: Backend, options: Namespace) -> int:
    if options.provider:
        show_models(
            backend.call("POST", "/setup/models", _from_here(provider=options.provider)), options.json
        )
    else:
        show_library(backend.call("GET", "/models"), options.json)
    return 0


def _providers(backend: Backend, options: Namespace) -> int:
    setup = backend.call("GET", "/setup")
    if not setup["providers"]:
        raise Problem(**setup["problem"])
    show_providers(setup["providers"], options.json)
    return 0


def _detect(backend: Backend, options: Namespace) -> int:
    show_found(backend.call("POST", "/setup/detect", _from_here()), options.json)
    return 0


def _add(backend: Backend, options: Namespace) -> int:
    id, library = options.id or options.name, backend.call("GET", "/models")
    saved = {model["id"]: model["options"] for model in library["models"]}.get(id, {})
    named = {"model": options.name} if id != options.name else {}
    backend.call("PUT", "/models", {"id": id, "options": model_options.changed(saved, options) | named})
    if not library["roles"]["main"]:
        backend.call("PATCH", "/models/roles", {"main": id})
        tell(t(f"{id} is now the main model.", f"{id} 已设为主模型。"))
    if options.json:
        put_json({"id": id})
    return 0


def _remove(backend: Backend, options: Namespace) -> int:
    backend.call("DELETE", f"/models?id={quote(options.name, safe='')}")
    return 0


def _use(backend: Backend, options: Namespace) -> int:
    role, names = options.role, options.names
    if (role != "fallbacks" and len(names) > 1) or (role == "main" and not names):
        tell(t(f"Name one model for the {role} role.", f"请为 {role} 角色指定一个模型。"), "red")
        return 2
    roles = backend.call(
        "PATCH", "/models/roles", {role: names if role == "fallbacks" else next(iter(names), None)}
    )
    if options.json:
        put_json(roles)
    if role == "main" and os.environ.get("DESKHAND_MODEL", "").strip() not in ("", names[0]):
        tell(
            t("DESKHAND_MODEL is set, and comes first.", "已设置 DESKHAND_MODEL，它的优先级更高。"), "yellow"
        )
    return 0


def _test(backend: Backend, options: Namespace) -> int:
    report = backend.call("POST", "/models/test", _from_here(model=options.name))
    show_report(report, options.json)
    return int(report["tools"]["outcome"] != "passed")


def _key(backend: Backend, options: Namespace) -> int:
    if not (key := model_options.secret(t(f"Key for {options.provider}: ", f"{options.provider} 的密钥："))):
        raise Problem(
            "No key was given; type it, or pipe it to standard input.",
            "未提供密钥，请输入或通过标准输入传入。",
        )
    backend.call(
        "PUT",
        "/providers",
        _from_here(provider=options.provider, key=key, base_url=options.url, format=options.format),
    )
    tell(t("The key is saved.", "密钥已保存。"))
    return 0


def _provider(backend: Backend, options: Namespace) -> int:
    if options.remove:
        backend.call("DELETE", f"/providers/{quote(options.provider, safe='')}")
        return 0
    changes = {"base_url": options.url, "format": options.format, "requests_per_minute": options.rpm}
    backend.call("PUT", "/providers", _from_here(provider=options.provider, **changes))
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.set_defaults(action=_list, provider=None)
    parser.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    subcommands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, action: Callable[[Backend, Namespace], int], en: str, zh: str) -> ArgumentParser:
        command = subcommands.add_parser(name, help=t(en, zh), description=t(en, zh))
        command.add_argument(
            "--json", action="store_true", default=SUPPRESS, help=t("print JSON Lines", "输出 JSON Lines")
        )
        command.set_defaults(action=action)
        return command

    listing = add("list", _list, "list the library, or a provider's models", "列出模型库或某个服务商的模型")
    listing.add_argument("provider", nargs="?", metavar="PROVIDER")
    add("detect", _detect, "look for keys and local servers", "查找密钥和本地服务")
    adding = add("add", _add, "add a model, or change its options", "添加模型或修改其选项")
    adding.add_argument(
        "name", metavar="MODEL", help=t("PROVIDER/MODEL, or an id", "服务商/模型，或模型库中的名称")
    )
    model_options.arguments(adding)
    add("remove", _remove, "take a model out of the library", "从模型库中移除模型").add_argument(
        "name", metavar="MODEL"
    )
    use = add(
        "use", _use, "give a model a role; with no model, clear it", "为模型指定角色；不写模型则清除该角色"
    )
    use.add_argument("names", nargs="*", metavar="MODEL")
    use.add_argument("--role", choices=ROLES, default="main")
    test = add("test", _test, "try text, tools and images", "测试文本、工具和图片")
    test.add_argument("name", nargs="?", metavar="MODEL")
    add("providers", _providers, "list the providers", "列出服务商")
    key = add(
        "key", _key, "save a key, from a prompt or standard input", "保存密钥（按提示输入或从标准输入读取）"
    )
    provider = add("provider", _provider, "add, change or remove a provider", "添加、修改或移除服务商")
    for command in (key, provider):
        command.add_argument("provider", metavar="PROVIDER")
        command.add_argument("--url", help=t("its address", "地址"))
        command.add_argument("--format", choices=("chat", "responses", "anthropic", "ollama"))
    provider.add_argument(
        "--rpm",
        type=model_options.number,
        metavar="N",
        help=t("requests a minute; 0 for no limit", "每分钟请求数；0 为不限"),
    )
    provider.add_argument(
        "--remove", action="store_true", help=t("with its key and models", "连同其密钥和模型一并移除")
    )
    pulling.arguments(subcommands)
