"""The commands that go back over a conversation. Each returns its exit status."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from typing import TYPE_CHECKING
from urllib.parse import quote

from deskhand.base.problems import Problem
from deskhand.cli import news
from deskhand.cli.arguments import MODES
from deskhand.cli.asking import yes_or_no
from deskhand.cli.backend import Backend, Json
from deskhand.cli.commands import put_json, run_request
from deskhand.cli.language import is_chinese, t
from deskhand.cli.terminal import can_ask, put, tell
from deskhand.cli.undoing import preview_lines, report_lines
from deskhand.cli.watching import watch

if TYPE_CHECKING:
    from deskhand.cli.steering import Steering


def route(conversation: str) -> str:
    return f"/conversations/{quote(conversation, safe='', errors='replace')}"


def send(backend: Backend, options: Namespace) -> int:
    """With no run under way the message starts one, which this follows."""
    path = route(options.id)
    status = backend.call("GET", path)["status"]
    if status in ("running", "waiting"):
        backend.call("POST", f"{path}/messages", {"text": options.text, "later": options.later})
        tell(news.queued(options.later))
        return 0
    request = run_request(options, options.text) | {"conversation": options.id, "workspace": None}
    return watch(backend, lambda: backend.start(request))[1]


def _going_back(backend: Backend, options: Namespace) -> Json | None:
    """The request, once the user has seen what it does to files. None if it is not to be sent."""
    request = {"message": options.message, "files": options.files, "uncertain": options.uncertain}
    if not (options.files or options.preview):
        return request
    query = "" if options.message is None else f"?message={options.message}"
    preview = backend.call("GET", f"{route(options.id)}/rewind{query}")
    changes, files = preview["changes"], preview["changes"]["files"]
    if options.preview and options.json:
        put_json(preview)
        return None
    for line in preview_lines(changes | {"unfinished": None}, files, "undo", whole=options.preview):
        (put if options.preview else tell)(line)
    if changes["expired"]:
        tell(
            t(
                "Some changes stay: their checkpoints have been cleaned up.",
                "部分更改的检查点已被清理，无法撤销。",
            )
        )
    if options.preview:
        return None
    if files and can_ask() and not options.yes:
        if not yes_or_no(t("Undo these changes?", "是否撤销这些更改？")):
            return None
        if not options.uncertain and any(file["uncertain"] for file in files):
            request["uncertain"] = yes_or_no(
                t("Also those that may not be the run's?", "是否包括可能不属于此次运行的更改？")
            )
    return request | {"message": preview["message"]}


def _tell_files(result: Json) -> None:
    for line in report_lines(result["files"]) if result["files"] else ():
        tell(line)


def retry(backend: Backend, options: Namespace, steering: "Steering | None" = None) -> int:
    if (request := _going_back(backend, options)) is None:
        return 0
    request |= {"text": options.edit, "mode": options.mode, "model": options.model, "origin": "cli"}

    def begin() -> Json:
        body = request | {"environment": dict(os.environ)}
        result: Json = backend.call("POST", f"{route(options.id)}/retry", body)
        _tell_files(result)
        return result

    return watch(backend, begin, options.json, steering)[1]


def take_back(backend: Backend, options: Namespace) -> Json | None:
    if (request := _going_back(backend, options)) is None:
        return None
    result: Json = backend.call("POST", f"{route(options.id)}/rewind", request)
    _tell_files(result)
    return result


def rewind(backend: Backend, options: Namespace) -> int:
    if (result := take_back(backend, options)) is None:
        return 0
    if options.json:
        put_json(result)
    else:
        tell(t("Rewound to before this message:", "已回退到这条消息之前："), "dim")
        put(result["text"])
    return 1 if result["files"] and result["files"]["failed"] else 0


def fork(backend: Backend, options: Namespace) -> int:
    forked = backend.call("POST", f"{route(options.id)}/fork", {"message": options.message})
    put_json(forked) if options.json else put(forked["id"])
    return 0


def delete(backend: Backend, options: Namespace) -> int:
    number = options.message
    question = t(f"Delete message {number} for good?", f"永久删除第 {number} 号消息？")
    if options.yes or not can_ask() or yes_or_no(question):
        backend.call("DELETE", f"{route(options.id)}/messages/{number}")
        tell(t("Deleted.", "已删除。"), "dim")
    return 0


def clear(backend: Backend, options: Namespace) -> int:
    backend.call("POST", f"{route(options.id)}/clear")
    tell(t("Cleared. The files are as they were.", "已清空对话，文件保持不变。"), "dim")
    return 0


def export(backend: Backend, options: Namespace) -> int:
    format = options.format or ("json" if (options.output or "").lower().endswith(".json") else "md")
    query = f"format={format}&language={'zh' if is_chinese() else 'en'}"
    content = backend.fetch("GET", f"{route(options.id)}/export?{query}")
    if not options.output:
        put(content.decode(), end="")
        return 0
    path = os.path.abspath(os.path.expanduser(options.output))
    try:
        with open(path, "xb") as file:
            file.write(content)
    except OSError as error:
        raise Problem(
            f"Cannot write {path} ({error.strerror}); name a new file in a folder that you can write to.",
            f"无法写入 {path}（{error.strerror}），请在可写入的文件夹中指定一个新文件。",
        ) from error
    tell(t(f"Saved {path}", f"已保存到 {path}"), "dim")
    return 0


def arguments(name: str, parser: ArgumentParser) -> None:
    def flag(flag: str, en: str, zh: str) -> None:
        parser.add_argument(flag, action="store_true", help=t(en, zh))

    actions = (send, retry, rewind, fork, delete, clear, export)
    parser.set_defaults(action=next(action for action in actions if action.__name__ == name))
    parser.add_argument("id", metavar="ID")
    if name in ("retry", "rewind", "fork", "delete"):
        help = t("its number in `deskhand show`", "`deskhand show` 中的消息编号")
        optional: Json = {} if name == "delete" else {"nargs": "?"}
        parser.add_argument("message", type=int, metavar="MESSAGE", help=help, **optional)
    if name in ("retry", "rewind", "fork"):
        flag("--json", "print JSON Lines", "输出 JSON Lines")
    if name in ("retry", "rewind"):
        flag("--files", "undo the file changes made since", "同时撤销此后的文件更改")
        flag("--uncertain", "uncertain changes too", "包括不确定的更改")
        flag("--preview", "list those changes, and do nothing", "仅列出这些更改")
    if name in ("retry", "rewind", "delete"):
        flag("--yes", "do not confirm", "不再确认")
    if name == "retry":
        parser.add_argument("--edit", metavar="TEXT", help=t("send this instead", "改为发送此内容"))
        parser.add_argument("--model", default=SUPPRESS, help=t("with this model", "改用此模型"))
        parser.add_argument("--mode", choices=MODES, default=SUPPRESS, help=t("in this mode", "改用此模式"))
    elif name == "send":
        parser.add_argument("text", metavar="TEXT")
        flag("--later", "hold it until the run is done", "等运行结束后再发送")
    elif name == "export":
        parser.add_argument("--format", choices=("md", "json"), help=t("default: md", "默认为 md"))
        parser.add_argument("--output", metavar="FILE", help=t("write a new file", "写入新文件"))
