"""What happens around a run's steps, in plain words: waits, compactions, goals, queued messages, budgets."""

from collections.abc import Iterator

from deskhand.cli.backend import Json
from deskhand.cli.language import t, words
from deskhand.cli.money import money

GOALS = {
    "active": ("Goal not met yet", "目标尚未达成", "yellow"),
    "met": ("Goal met", "目标已达成", "green"),
    "unmet": ("Goal not met, and no longer pursued", "目标未达成，已不再继续", "yellow"),
    "dropped": ("Goal dropped", "已放弃目标", "dim"),
}
COMPACTING = {
    "size": (
        "The conversation nearly fills the model's window; compacting it…",
        "对话即将占满模型的上下文，正在压缩……",
    ),
    "asked": ("Compacting the conversation…", "正在压缩对话……"),
    "overflow": (
        "The conversation is too long for the model; compacting it…",
        "对话超出模型的上下文，正在压缩……",
    ),
}


def queued(later: bool) -> str:
    if later:
        return t("Queued for after this run", "已排队，将在本次运行结束后发送")
    return t("Queued for the next step", "已排队，将在下一步交给模型")


def _goal(event: Json) -> tuple[str, str]:
    if event["status"] == "active" and not event["round"]:
        return t("Goal: ", "目标：") + event["text"], "dim"
    en, zh, style = GOALS[event["status"]]
    round = t(f" (round {event['round']})", f"（第 {event['round']} 轮）") if event["round"] else ""
    return t(en, zh) + round + (t(": ", "：") + event["reason"] if event["reason"] else t(".", "。")), style


def lines(event: Json) -> Iterator[tuple[str, str]]:
    match event["type"]:
        case "model_delayed":
            yield words(event["reason"]), "yellow"
        case "notice":
            yield words(event["text"]), "yellow"
        case "nudge":
            yield f"↻ {words(event['why'])}", "dim"
        case "compaction_started":
            yield t(*COMPACTING[event["reason"]]), "dim"
        case "compacted":
            before, after = f"{event['tokens_before']:,}", f"{event['tokens_after']:,}"
            yield (
                t(f"Compacted from {before} to {after} tokens.", f"已从 {before} 压缩到 {after} 个 token。"),
                "dim",
            )
        case "rewound" if event["to"] == 1:
            yield t("The conversation was cleared.", "对话已清空。"), "dim"
        case "rewound":
            yield t("The conversation was rewound to here.", "对话已回退到此处。"), "dim"
        case "goal":
            yield _goal(event)
        case "message_queued":
            yield queued(event["later"]) + t(": ", "：") + event["text"], "dim"


def budget(request: Json) -> str:
    unit = request["unit"]
    spent, limit = (
        t(f"{amount:,.0f} tokens", f"{amount:,.0f} 个 token") if unit == "tokens" else money(amount, unit)
        for amount in (request["spent"], request["limit"])
    )
    en, zh = ("this run's", "本次运行") if request["scope"] == "run" else ("today's", "今日")
    return t(
        f"Paused at {en} budget of {limit}, with {spent} spent: the next request would pass it.",
        f"已用 {spent}，下一次请求将超出{zh}的预算（{limit}），运行已暂停。",
    )
