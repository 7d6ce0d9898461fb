"""The terminal chat's commands for going back over a conversation."""

from argparse import Namespace
from typing import TYPE_CHECKING

from deskhand.base.problems import Problem
from deskhand.cli import commands, history
from deskhand.cli.backend import Backend
from deskhand.cli.language import t
from deskhand.cli.terminal import tell

if TYPE_CHECKING:
    from deskhand.cli.steering import Steering

HELP = {
    "/show": t("show the conversation, with message numbers", "显示对话及消息编号"),
    "/retry": t("[N] [--files]: ask again", "[编号] [--files]：重试"),
    "/edit": t("TEXT: send this in place of your last message", "内容：替换你的上一条消息并重新发送"),
    "/rewind": t("[N] [--files]: go back to before a message", "[编号] [--files]：回退到某条消息之前"),
    "/fork": t("[N]: continue in a copy, up to a message", "[编号]：复制到某条消息为止，并在副本中继续"),
    "/delete": t("N: delete a message for good", "编号：永久删除一条消息"),
    "/clear": t("start this conversation over", "清空此对话"),
    "/export": t("[FILE]: print it, or save it as .md or .json", "[文件]：显示，或保存为 .md 或 .json"),
}


def _misused(name: str) -> Problem:
    return Problem(f"Write it as {name} {HELP[name]}.", f"用法：{name} {HELP[name]}。")


def _options(chat: Namespace, name: str, argument: str) -> Namespace:
    if not chat.conversation:
        raise Problem(
            "There is no conversation yet; send a message, or /open one.",
            "还没有对话，请先发送消息或用 /open 打开。",
        )
    options = Namespace(id=chat.conversation, mode=chat.mode, model=chat.model, message=None, format=None)
    vars(options).update(dict.fromkeys(("files", "uncertain", "preview", "yes", "json"), False))
    options.edit = argument if name == "/edit" else None
    options.output = argument.strip("'\"")
    for word in () if name in ("/edit", "/export") else argument.split():
        if word == "--files" and name in ("/retry", "/rewind"):
            options.files = True
        elif word.lstrip("#").isdecimal() and name not in ("/show", "/clear"):
            options.message = int(word.lstrip("#"))
        else:
            raise _misused(name)
    if name in ("/edit", "/delete") and not argument:
        raise _misused(name)
    return options


def carry_out(backend: Backend, chat: Namespace, steering: "Steering", name: str, argument: str) -> str:
    """Gives the text that the next line starts with."""
    options = _options(chat, name, argument)
    if name in ("/retry", "/edit"):
        history.retry(backend, options, steering)
    elif name == "/rewind":
        if result := history.take_back(backend, options):
            tell(t("Rewound. Your message is below, to edit.", "已回退，可在下方修改你的消息。"), "dim")
            return str(result["text"])
    elif name == "/fork":
        forked = backend.call("POST", f"{history.route(options.id)}/fork", {"message": options.message})
        chat.conversation = id = forked["id"]
        tell(t(f"Now in the fork, {id}.", f"已进入副本 {id}。"), "dim")
    else:
        actions = {"/show": commands.show, "/delete": history.delete, "/clear": history.clear}
        actions.get(name, history.export)(backend, options)
    return ""
