"""The short form of a receipt."""

from collections.abc import Iterator

from deskhand.cli.backend import Json
from deskhand.cli.language import t, words
from deskhand.cli.money import in_chosen_currency

SHOWN_FILES = 8
SHOWN_SOURCES = 20
MARKS = {"created": "+", "modified": "~", "deleted": "−"}


def _count(number: int, thing: str, zh: str) -> str:
    return t(f"{number:,} {thing}{'s' * (number != 1)}", f"{number:,} {zh}")


def lines(receipt: Json) -> Iterator[tuple[str, str | None]]:
    changed = receipt["created"] + receipt["modified"] + receipt["deleted"]
    failed = sum(bool(command["exit_code"]) for command in receipt["commands"])
    approved = sum(approval["approved"] for approval in receipt["approvals"])
    denied = len(receipt["approvals"]) - approved
    tokens = receipt["usage"]["input"] + receipt["usage"]["output"]
    facts = [
        changed and _count(changed, "file", "个文件已更改") + t(" changed", ""),
        receipt["command_count"] and _count(receipt["command_count"], "command", "条命令"),
        failed and t(f"{failed} failed", f"{failed} 条失败"),
        approved and _count(approved, "approval", "次批准"),
        denied and _count(denied, "denial", "次拒绝"),
        f"{receipt['seconds']:.1f} s",
        tokens and _count(tokens, "token", "个 token"),
        receipt["cost"] is not None and in_chosen_currency(receipt["cost"]),
    ]
    yield t("Receipt: ", "回执：") + " · ".join(str(fact) for fact in facts if fact), "dim"
    for file in receipt["files"][:SHOWN_FILES]:
        doubt = t(" (uncertain)", "（不确定）") * file["uncertain"]
        yield f"  {MARKS[file['kind']]} {file['shown']}{'/' * file['folder']}{doubt}", "dim"
    if changed > SHOWN_FILES:
        yield t(f"  … and {changed - SHOWN_FILES:,} more", f"  ……另有 {changed - SHOWN_FILES:,} 个"), "dim"
    sources = receipt["sources"]
    for source in sources[:SHOWN_SOURCES]:
        yield "  " + t("Source: ", "来源：") + f"{source['title']} {source['url']}".strip(), "dim"
    if (more := len(sources) - SHOWN_SOURCES) > 0:
        yield t(f"  … and {more} more", f"  ……另有 {more} 个"), "dim"
    skipped = [f"{item['path']} ({words(item['reason'])})" for item in receipt["skipped"][:SHOWN_FILES]]
    for label, items, style in (
        (t("Hosts: ", "已连接："), receipt["hosts"], "dim"),
        (t("Hosts refused: ", "已拒绝连接："), receipt["refused_hosts"], "dim"),
        (t("Sent: ", "已发送："), [words(item) for item in receipt["sent"]], "dim"),
        (t("Not tracked: ", "未跟踪："), skipped, "dim"),
        (t("Cannot be undone: ", "无法撤销："), [words(item) for item in receipt["final"]], "yellow"),
    ):
        if items:
            yield f"  {label}{'; '.join(items)}", style
    if changed:
        yield (
            "  "
            + t("To undo: ", "撤销：")
            + f"deskhand undo {receipt['conversation']} --run {receipt['run']}",
            "dim",
        )
