"""`deskhand usage` and `deskhand budget`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

from deskhand.cli.arguments import amount, between
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t, words
from deskhand.cli.money import money
from deskhand.cli.terminal import columns, inert, put, tell

GROUPINGS = {"day": "日期", "user": "用户", "conversation": "对话", "model": "模型", "tool": "工具"}
SCOPES = {"run": ("per run", "每次运行"), "day": ("per day", "每天")}
LABEL_CHARACTERS = 48


def arguments(name: str, parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=t("print JSON Lines", "输出 JSON Lines"))
    if name == "usage":
        parser.set_defaults(action=_usage)
        parser.add_argument("--by", choices=GROUPINGS, default="day", help=t("default: day", "默认为 day"))
        period = t("the last N days, with today (default: 30)", "最近 N 天，含今天（默认 30）")
        parser.add_argument("--days", type=between(1, 3660), default=30, metavar="N", help=period)
        return
    parser.set_defaults(action=_budget)

    def add(flag: str, read: Callable[[str], object], metavar: str, help: str) -> None:
        parser.add_argument(flag, type=read, default=SUPPRESS, metavar=metavar, help=help)

    for scope, (en, zh) in SCOPES.items():
        cost = t(f"the cost of priced models {en}, or off", f"已定价模型{zh}的费用上限，off 表示取消")
        tokens = t(f"tokens of unpriced models {en}, or off", f"未定价模型{zh}的 token 上限，off 表示取消")
        add(f"--{scope}", _or_off(amount), "AMOUNT", cost)
        add(f"--{scope}-tokens", _or_off(between(1, 10**12)), "N", tokens)
    converts = t("the limits are converted", "已有的上限会随之换算")
    parser.add_argument("--currency", type=str.upper, choices=("USD", "CNY"), default=SUPPRESS, help=converts)
    add("--yuan-per-dollar", amount, "RATE", t("the exchange rate", "汇率：1 美元折合多少元"))


def _or_off(read: Callable[[str], float]) -> Callable[[str], float | None]:
    return lambda text: None if text == "off" else read(text)


def _usage(backend: Backend, options: Namespace) -> int:
    report = backend.call("GET", f"/usage?by={options.by}&days={options.days}")
    currency, since = report["currency"], report["since"]
    rows = [row for row in report["rows"] if row["requests"]]
    if options.json:
        for row in rows:
            put_json(row | {"currency": currency})
        return 0
    if not rows:
        tell(t(f"No model has been used since {since}.", f"{since} 以来没有使用过模型。"))
        return 0
    headings = t(
        "Requests,Input,Cached,Output,Cost,Unpriced tokens", "请求,输入,缓存命中,输出,费用,未定价 token"
    )
    table = [[t(options.by.title(), GROUPINGS[options.by]), *headings.split(",")]]
    table += [[_label(row, options.by), *_cells(row, currency)] for row in rows]
    table.append([t("Total", "合计"), *_cells(report["total"], currency)])
    _put_table([line if report["total"]["unpriced_tokens"] else line[:-1] for line in table])
    return 0


def _label(row: Json, by: str) -> str:
    label = inert(" ".join(words(row["label"]).split()))
    if len(label) > LABEL_CHARACTERS:
        label = label[: LABEL_CHARACTERS - 1] + "…"
    return f"{row['key']}  {label}" if by == "conversation" else label


def _cells(sums: Json, currency: str) -> list[str]:
    return [
        f"{sums['requests']:,.1f}".removesuffix(".0"),
        f"{sums['input']:,}",
        "" if sums["cache_hit_rate"] is None else f"{sums['cache_hit_rate']:.0%}",
        f"{sums['output']:,}",
        t("unpriced", "未定价") if sums["cost"] is None else money(sums["cost"], currency),
        f"{sums['unpriced_tokens']:,}" if sums["unpriced_tokens"] else "",
    ]


def _budget(backend: Backend, options: Namespace) -> int:
    given = vars(options)
    changes: Json = {name: given[name] for name in ("currency", "yuan_per_dollar") if name in given}
    for scope in SCOPES:
        for unit, option in (("money", scope), ("tokens", f"{scope}_tokens")):
            if option in given:
                changes.setdefault(scope, {})[unit] = given[option]
    budgets = backend.call("PATCH", "/budget", changes) if changes else backend.call("GET", "/budget")
    if options.json:
        put_json(budgets)
        return 0
    currency, today, none = budgets["currency"], budgets["today"], t("no limit", "不限")
    table = [["", t("Priced models", "已定价模型"), t("Unpriced models", "未定价模型")]]
    for scope, (en, zh) in SCOPES.items():
        cost, tokens = budgets[scope]["money"], budgets[scope]["tokens"]
        limits = money(cost, currency) if cost else none, _tokens(tokens) if tokens else none
        table.append([t(en.capitalize(), zh), *limits])
    spent = money(today["cost"] or 0, currency), _tokens(today["unpriced_tokens"])
    _put_table([*table, [t("Spent today", "今天已用"), *spent]])
    if currency == "CNY":
        put(f"$1 = ¥{budgets['yuan_per_dollar']:g}")
    if budgets["offer"]:
        example = "`deskhand budget --run 2 --day 10`"
        tell(t(f"Set limits with {example}.", f"可用 {example} 设置上限。"), "dim")
    return 0


def _tokens(count: int) -> str:
    return t(f"{count:,} tokens", f"{count:,} 个 token")


def _put_table(lines: list[list[str]]) -> None:
    widths = [max(map(columns, column)) for column in zip(*lines, strict=True)]

    def laid_out(line: list[str]) -> str:
        first, *gaps = (" " * (width - columns(cell)) for cell, width in zip(line, widths, strict=True))
        return "  ".join([line[0] + first, *map(str.__add__, gaps, line[1:])]).rstrip()

    put("\n".join(map(laid_out, lines)))
