"""A plugin's settings as they are typed and printed. The backend judges whether a value fits."""

import contextlib
import json
import math
import sys
from argparse import Namespace

from deskhand.base.problems import Problem
from deskhand.cli.backend import Json
from deskhand.cli.language import t, words
from deskhand.cli.terminal import can_ask, inert

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _typed(text: str, kind: str | None) -> object:
    if kind == "boolean":
        return TRUTHS.get(text.lower(), text)
    if kind in ("integer", "number"):
        with contextlib.suppress(ValueError):
            return int(text)
        with contextlib.suppress(ValueError):
            return float(text) if math.isfinite(float(text)) else text
    return text


def _secret(name: str) -> str:
    import getpass

    if text := (getpass.getpass(f"{name}: ") if can_ask() else sys.stdin.read()).strip():
        return text
    raise Problem("No secret was given; type it or pipe it in.", "未提供密钥，请输入或通过管道传入。")


def changes(plugin: Json, options: Namespace) -> Json:
    settings = {setting["name"]: setting for setting in plugin["settings"]}
    changed: Json = dict.fromkeys(options.reset)
    for pair in options.values:
        name, equals, text = pair.partition("=")
        if not equals:
            raise Problem("A setting lacks its value; write NAME=VALUE.", "设置缺少值，请写成 名称=值。")
        if settings.get(name, {}).get("secret"):
            raise Problem(
                f"{name} is a secret, which a command line would expose; use --secret {name}.",
                f"{name} 是密钥，写在命令行中会泄露，请改用 --secret {name}。",
            )
        changed[name] = _typed(text, settings.get(name, {}).get("type"))
    if options.secret:
        if not settings.get(options.secret, {}).get("secret"):
            raise Problem(
                "That is not one of this plugin's secrets; leave out --secret to see its settings.",
                "这不是此插件的密钥设置，去掉 --secret 可查看其设置。",
            )
        changed[options.secret] = _secret(options.secret)
    return changed


def line(setting: Json) -> str:
    value = json.dumps(setting["value"], ensure_ascii=False)
    if setting["value"] is None:
        value = t("(secret)", "（已保密）") if setting["is_set"] else t("(not set)", "（未设置）")
    about = words(setting["description"] or setting["title"])
    hints = [*([] if about == setting["name"] else [about]), " | ".join(setting["choices"])]
    return inert("  # ".join(filter(None, [f"{setting['name']} = {value}", *hints])))
