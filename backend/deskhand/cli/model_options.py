"""A model's options on the command line."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from deskhand.cli.backend import Json
from deskhand.cli.language import t

NAMES = (
    "reasoning",
    "temperature",
    "max_output",
    "timeout",
    "retries",
    "context_window",
    "vision",
    "addresses",
    "headers",
    "price",
)


def number(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise ArgumentTypeError(t("give a number, such as 2.5", "应为数字，如 2.5"))
    return float(text)


def _price(text: str) -> Json:
    rates = [number(rate) for rate in text.split(",")]
    if len(rates) not in (2, 3):
        raise ArgumentTypeError(t("give two or three numbers, such as 3,15", "应为两到三个数字，如 3,15"))
    return dict(zip(("input", "output", "cached"), rates, strict=False))


def _header_name(text: str) -> str:
    if any(sign in text for sign in ":= "):
        raise ArgumentTypeError(t("give only the name; its value is asked for", "只需名称，其值稍后输入"))
    return text


def secret(prompt: str) -> str:
    """Never an argument, which other programs and the shell's history would see."""
    import getpass

    try:
        return (getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline(10_000)).strip()
    except EOFError:
        return ""


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--id", help=t("a short name for it", "为它起的简称"))
    add("--reasoning", choices=("none", "low", "medium", "high", "max"))
    add("--temperature", type=number, metavar="N")
    add("--max-output", type=int, metavar="TOKENS")
    add("--context-window", type=int, metavar="TOKENS")
    add("--timeout", type=number, metavar="SECONDS", help=t("the longest silence", "最长无响应时间"))
    add("--retries", type=int, metavar="N")
    add("--vision", choices=("yes", "no"))
    add(
        "--price", type=_price, metavar="IN,OUT[,CACHED]", help=t("per million tokens", "每百万 token 的价格")
    )
    add("--currency", choices=("USD", "CNY"), help=t("of the price", "价格的币种"))
    add(
        "--address",
        dest="addresses",
        action="append",
        metavar="IP",
        help=t("for when DNS fails", "DNS 解析失败时使用"),
    )
    add(
        "--header",
        dest="headers",
        type=_header_name,
        action="append",
        metavar="NAME",
        help=t("its value is read as a key is", "其值的输入方式与密钥相同"),
    )
    add(
        "--unset",
        action="append",
        default=[],
        metavar="OPTION",
        choices=[name.replace("_", "-") for name in NAMES],
        help=t("back to the default", "恢复默认值"),
    )


def changed(saved: Json, given: Namespace) -> Json:
    options = {name: value for name, value in saved.items() if name.replace("_", "-") not in given.unset}
    changes = {name: value for name in NAMES if (value := getattr(given, name)) is not None}
    if given.vision:
        changes["vision"] = given.vision == "yes"
    if given.headers:
        changes["headers"] = options.get("headers", {}) | {
            name: secret(f"{name}: ") for name in given.headers
        }
    if price := given.price or options.get("price"):
        changes["price"] = price | {
            "currency": given.currency or (options.get("price") or {}).get("currency", "USD")
        }
    return options | changes
