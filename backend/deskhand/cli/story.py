"""A conversation's events as lines of plain words."""

from collections.abc import Iterator

from deskhand.agent.rewinding import visible
from deskhand.cli import news, receipt
from deskhand.cli.backend import Json
from deskhand.cli.language import t, words

Line = tuple[str, str | None]

MARKS = {"ok": "✓", "error": "✗", "denied": "⊘", "stopped": "■", "unknown": "?"}
TODO_MARKS = {"pending": "[ ]", "active": "[>]", "done": "[x]"}
EFFECTS = {
    "read": ("read", "读取"),
    "write": ("change", "更改"),
    "delete": ("remove", "移除"),
    "execute": ("run", "运行"),
    "unconfined": ("run outside the sandbox", "在沙箱外运行"),
    "connect": ("connect to", "连接"),
    "connect_private": ("connect to", "连接"),
    "visit": ("read pages of", "读取网页："),
    "interact": ("act on", "操作网站"),
    "unprotected": ("change without undo", "更改且无法撤销"),
    "push": ("push to", "推送到"),
    "sign_in": ("sign in to", "登录"),
    "send": ("send to", "发送到"),
    "external": ("call", "调用"),
    "external_project": ("call the project's", "调用项目的"),
    "discard": ("discard work by", "丢弃工作："),
    "tool": ("use", "使用"),
}
DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


def status(name: str) -> str:
    chinese = {
        "running": "运行中",
        "waiting": "等待中",
        "interrupted": "已中断",
        "done": "已完成",
        "failed": "失败",
        "stopped": "已停止",
    }
    return t(name, chinese[name])


def step(event: Json) -> Line:
    details = []
    for preview in event["previews"]:
        if preview["kind"] == "diff":
            details.append(f"+{preview['added']} −{preview['removed']}")
        elif preview.get("exit_code"):
            details.append(t("exit code", "退出码") + f" {preview['exit_code']}")
    if event["seconds"] >= 1:
        details.append(f"{event['seconds']:.0f} s")
    if event["outcome"] == "denied" and event["text"].startswith("The user denied"):
        details.append(t("denied", "已拒绝"))
    elif event["outcome"] != "ok" and not details:
        details.append(
            event["text"].strip().rpartition("\n")[2][:200] if event["previews"] else _first(event)
        )
    line = " · ".join([f"{MARKS[event['outcome']]} {words(event['title'])}", *details])
    return line, "dim" if event["outcome"] == "ok" else "yellow"


def _first(event: Json) -> str:
    return " ".join(event["text"][:400].split())[:200]


def progress(event: Json) -> Iterator[Line]:
    if event["type"] == "tool_finished":
        yield step(event)
    elif event["type"] == "receipt" and event["steps"]:
        yield from receipt.lines(event)
    elif event["type"] == "mode_changed":
        yield t("Mode: ", "模式：") + event["mode"], "dim"
    elif event["type"] == "files_restored":
        count = len(event["restored"])
        yield t(f"{event['direction']}: {count} restored", f"{event['direction']}：已恢复 {count} 项"), "dim"
    elif event["type"] == "todo_list":
        yield from ((f"  {TODO_MARKS[item['status']]} {item['text']}", "dim") for item in event["items"])
    elif event["type"] == "run_ended" and event["status"] == "failed":
        yield words(event["problem"]), "red"
    elif event["type"] == "run_ended" and event["status"] == "stopped":
        yield t("Stopped.", "已停止。"), "yellow"
    else:
        yield from news.lines(event)


def request(waiting: Json) -> Iterator[Line]:
    """All that an approval covers is shown, however long."""
    if waiting["kind"] == "step_limit":
        steps = waiting["steps"]
        yield t(f"Paused at the step limit ({steps}).", f"已达到 {steps} 步的上限，已暂停。"), "bold"
    elif waiting["kind"] == "budget":
        yield news.budget(waiting), "bold"
    elif waiting["kind"] == "question":
        yield waiting["question"], "bold"
        yield from ((f"  {number}. {choice}", None) for number, choice in enumerate(waiting["choices"], 1))
        yield from ((f"  - {field['label'] or field['name']}", None) for field in waiting["fields"])
    else:
        for item in waiting["items"]:
            yield t("Approval needed: ", "需要批准：") + words(item["title"]), "bold"
            if item["by"]:
                yield f"  {words(item['by'])}", None
            for effect in item["effects"]:
                yield from _effect(effect)
            changes = any(effect["kind"] != "read" for effect in item["effects"])
            undo = (
                t(" It can be undone.", "可以撤销。")
                if item["undoable"]
                else t(" It cannot be undone.", "无法撤销。")
            )
            yield f"  {words(item['reason'])}{undo * changes}", "dim"


def _effect(effect: Json) -> Iterator[Line]:
    preview = effect["preview"] or {}
    if effect["why"]:
        yield f"  {words(effect['why'])}", "yellow"
    if preview.get("kind") == "command":
        yield from ((f"  │ {line}", None) for line in preview["text"].split("\n"))
        return
    yield f"  {t(*EFFECTS[effect['kind']])} {effect['target']}", None
    if preview.get("kind") == "letter":
        named = [f"{words(line['label'])}: {line['value']}" for line in preview["lines"]]
        yield from (
            (f"  │ {line}", None) for line in "\n".join([*named, preview["text"]]).rstrip().split("\n")
        )
    elif preview:
        yield from ((f"  │ {line}", DIFF_STYLES.get(line[:1])) for line in preview["patch"].split("\n"))
        if preview["cut"]:
            yield t("  │ … the rest is too long to show", "  │ ……其余部分过长，未显示"), "dim"


def how_to_answer(opened: Json) -> str:
    id, resume = opened["id"], f"`deskhand resume {opened['conversation']}`"
    if opened["request"]["kind"] == "step_limit":
        return t(f"To continue: {resume}", f"如需继续：{resume}")
    if opened["request"]["kind"] == "question":
        reply = f"`deskhand answer {id} TEXT`"
    else:
        reply = f"`deskhand approve {id}`" + t(" or ", " 或 ") + f"`deskhand deny {id}`"
    return t(f"Reply with {reply}, then {resume}", f"请用 {reply} 回复，然后运行 {resume}")


def _transcript(event: Json) -> Iterator[Line]:
    if event["type"] == "user_message":
        attached = "".join(f" [{attachment['name']}]" for attachment in event["attachments"])
        yield f"\n#{event['number']} > {event['text']}{attached}\n", None
    elif event["type"] == "assistant_message":
        text = event["text"].strip() + (t(" [interrupted]", " [已中断]") if event["cut"] else "")
        yield f"#{event['number']} {text}".rstrip(), None
    elif event["type"] == "request_opened":
        yield from request(event["request"])
    else:
        yield from progress(event)


def whole(events: list[Json]) -> list[str]:
    """Without what was rewound. A queued message is told only while it still waits."""
    settled = {event.get("queued") for event in events}
    return [
        line for event in visible(events) if event["number"] not in settled for line, _ in _transcript(event)
    ]
