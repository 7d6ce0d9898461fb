"""How `deskhand model` prints its results."""

from collections.abc import Callable

from deskhand.cli.backend import Json
from deskhand.cli.commands import put_json
from deskhand.cli.language import t
from deskhand.cli.terminal import columns, inert, put, tell

MARKS = {"passed": "✓", "failed": "✗", "skipped": "-"}


def show_table(items: list[Json], as_json: bool, cells: Callable[[Json], list[str]], empty: str = "") -> None:
    if as_json:
        for item in items:
            put_json(item)
        return
    if not items:
        tell(empty)
    rows = [[inert(" ".join(cell.split())) for cell in cells(item)] for item in items]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = [
            cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True) if width
        ]
        put("  ".join(padded).rstrip())


def _facts(model: Json) -> list[str]:
    price, window = model["price"], model["window"]
    sign = "¥" if price and price["currency"] == "CNY" else "$"
    rates = price and f"{sign}{price['input']:g} / {sign}{price['output']:g}"
    return [
        model["id"],
        t(f"{window:,} tokens", f"{window:,} token") if window else "",
        t(f"{rates} per million", f"每百万 {rates}") if rates else "",
        t("images", "图片") if model["vision"] else "",
    ]


def show_models(models: list[Json], as_json: bool) -> None:
    show_table(models, as_json, _facts, t("It offers no models.", "该服务商没有可用的模型。"))


def show_library(library: Json, as_json: bool) -> None:
    roles = library["roles"] | {"main": library["overriding"] or library["roles"]["main"]}

    def roles_of(id: str) -> list[str]:
        held = [role for role in ("main", "fast", "vision") if roles[role] == id]
        return held + ["fallback"] * (id in roles["fallbacks"])

    def cells(model: Json) -> list[str]:
        id, *facts = _facts(model)
        behind = "" if model["model"] == id else model["model"]
        return [
            id,
            behind,
            ", ".join(model["roles"]),
            *facts,
            t(**model["problem"]) if model["problem"] else "",
        ]

    empty = t(
        "The library is empty; try `deskhand model detect`, `deskhand model add` or `deskhand model pull`.",
        "模型库为空，可使用 `deskhand model detect`、`deskhand model add` 或 `deskhand model pull`。",
    )
    show_table(
        [model | {"roles": roles_of(model["id"])} for model in library["models"]], as_json, cells, empty
    )


def show_providers(providers: list[Json], as_json: bool) -> None:
    def cells(provider: Json) -> list[str]:
        key = (
            t("a saved key", "已保存密钥") if provider["key"] == "stored" else provider["key_variable"] or ""
        )
        return [provider["id"], provider["base_url"], provider["format"], key]

    show_table(providers, as_json, cells)


def show_found(found: list[Json], as_json: bool) -> None:
    def cells(one: Json) -> list[str]:
        first = next(iter(one["models"]), None)
        step = f"use {one['provider']}/{first}" if first else f"list {one['provider']}"
        return [one["name"], one["variable"] or one["base_url"], f"deskhand model {step}"]

    empty = t(
        "No key or local server was found; `deskhand model pull` downloads a model.",
        "未找到密钥或本地服务，可用 `deskhand model pull` 下载模型。",
    )
    show_table([{"id": one["provider"], **one} for one in found], as_json, cells, empty)


def show_report(report: Json, as_json: bool) -> None:
    labels = {"text": "文本", "tools": "工具", "images": "图片"}

    def cells(check: Json) -> list[str]:
        label = f"{MARKS[check['outcome']]} {t(check['id'], labels[check['id']])}"
        return [label, t(**check["problem"]) if check["problem"] else ""]

    show_table([{"id": name, "model": report["model"], **report[name]} for name in labels], as_json, cells)
